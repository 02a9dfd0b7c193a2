// Writes the document as a reader sees it: an open shadow tree stands in the place of its host's children.
// It leaves the markup in `pieces`, and returns their number, or -1 if there are more than maxLength characters.
var pieces = [];

function serialize(maxLength) {
  const PIECE_LENGTH = 256 * 1024;
  const VOID = new Set('area base br col embed hr img input link meta param source track wbr'.split(' '));
  const UNSEEN = new Set(['script', 'style', 'noscript', 'template']);
  const ENTITIES = {'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;'};
  const escape = text => text.replace(/[&<>"]/g, character => ENTITIES[character]);

  // A form's fields hide its properties of the same names, even in an isolated world.
  const getter = (type, name) => {
    const get = Object.getOwnPropertyDescriptor(type.prototype, name).get;
    return node => get.call(node);
  };
  const nameOf = getter(Element, 'localName');
  const attributesOf = getter(Element, 'attributes');
  const shadowOf = getter(Element, 'shadowRoot');
  const childrenOf = getter(Node, 'childNodes');

  const out = [];
  let length = 0;
  const write = text => {
    out.push(text);
    length += text.length;
  };

  // Nodes to write, and end tags. A stack of its own allows any depth.
  const pending = [document.documentElement];

  const writeElement = element => {
    const name = nameOf(element);
    if (name === 'script' && element.type.toLowerCase() === 'application/ld+json') {
      write(`<script type="application/ld+json">${element.text.replaceAll('<', '\\u003c')}</script>`);
    }
    if (UNSEEN.has(name) || name === 'base') {
      return;
    }
    write(`<${name}`);
    for (const attribute of attributesOf(element)) {
      if (!attribute.value.startsWith('data:')) {
        write(` ${attribute.name}="${escape(attribute.value)}"`);
      }
    }
    write('>');
    if (name === 'head') {
      // A router may have changed the address that relative links start from.
      write(`<base href="${escape(document.baseURI)}">`);
    }
    if (!VOID.has(name)) {
      pending.push(`</${name}>`);
      const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
      const children = assigned.length > 0 ? assigned : childrenOf(shadowOf(element) ?? element);
      Array.from(children).reverse().forEach(child => pending.push(child));
    }
  };

  write('<!DOCTYPE html>');
  while (pending.length > 0 && length <= maxLength) {
    const next = pending.pop();
    if (typeof next === 'string') {
      write(next);
    } else if (next instanceof Element) {
      writeElement(next);
    } else if (next instanceof Text) {
      write(escape(next.data));
    } else if (next instanceof Comment) {
      // Comments such as googleoff steer the indexing.
      write(`<!--${escape(next.data)}-->`);
    }
  }
  if (length > maxLength) {
    return -1;
  }

  const markup = out.join('');
  for (let start = 0, end; start < markup.length; start = end) {
    end = start + PIECE_LENGTH;
    // No piece ends within a surrogate pair.
    end += markup.codePointAt(end - 1) > 0xFFFF ? 1 : 0;
    pieces.push(markup.slice(start, end));
  }
  return pieces.length;
}
