export default {
  template: '<article><h1>{{ title }}</h1><p>{{ text }}</p></article>',
  data: () => ({title: '', text: ''}),
  async created() {
    const response = await fetch('/api/articles/' + this.$route.params.id);
    if (response.ok) {
      Object.assign(this, await response.json());
      document.title = this.title;
      document.head.insertAdjacentHTML('beforeend', '<meta name="department" content="people">');
    } else if (response.status === 404) {
      this.title = 'Page not found';
    }
  },
};
