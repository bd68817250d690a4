/** The macros of templates/shared, in the page's language. @returns {Promise<Drawings>} */
export const loadDrawings = () => import(`./drawings.${document.documentElement.lang}.js`);
