// A single-page application with history routes. Its server sends index.html for every route.
const Contents = {
  template: `<ul><li v-for="id in ids"><router-link :to="'/articles/' + id">Read on</router-link></li></ul>`,
  data: () => ({ids: []}),
  async created() {
    document.title = 'Handbook';
    this.ids = await (await fetch('/api/articles')).json();
  },
};

const router = VueRouter.createRouter({
  history: VueRouter.createWebHistory('/handbook/'),
  routes: [
    {path: '/', redirect: '/contents'},
    {path: '/contents', component: Contents},
    {path: '/articles/:id', component: () => import('./article.js')},
    {path: '/:unknown(.*)', component: {template: '<p>Page not found</p>'}},
  ],
});
Vue.createApp({template: '<main><router-view/></main>'}).use(router).mount('#app');

// Its server refuses this to visitors, and the application does without.
fetch('/api/me');
