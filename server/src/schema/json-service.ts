export { foldedLines, formatJson } from "../syntax/json-layout";
