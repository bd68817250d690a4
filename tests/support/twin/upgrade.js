export { translated } from "../../../static/js/offline/upgrade.js";
