export {readLabels} from "./files.js";
export {labelRoutes} from "./routes.js";
