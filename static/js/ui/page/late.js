// Loads code that a page needs later or seldom. Both functions throw with no signal.

/** A failed `import()` stays failed, so each new attempt uses another address. */
let failures = 0;

/** Give the path in quotes: the server reads it, to have the worker cache that module.
 * @param {string} path From static/js. @returns {Promise<any>} */
export async function importLate(path) {
  const linked = MODULES[`js/${path}`];
  if (linked) return linked;
  const { href } = new URL(`../../${path}`, import.meta.url);
  return import(failures ? `${href}#${failures}` : href).catch((error) => {
    failures++;
    throw error;
  });
}

/** The macros of a bundle in frontend/bundles.py, in the page's language, and `url_for`.
 * @param {string} bundle @returns {Promise<Templates>} */
export const loadTemplates = (bundle) =>
  importLate(`templates/${bundle}.${document.documentElement.lang}.js`);
