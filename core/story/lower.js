// At build time: node lower.js BABEL IN OUT. The JavaScript engine of Qt 6.4 loses `this` in the arrow functions of a
// derived class's constructor, so those of inkjs become plain functions.
const fs = require("fs");
const [babel, input, output] = process.argv.slice(2);
const options = { plugins: ["transform-arrow-functions"], sourceType: "script", compact: true, comments: false };
fs.writeFileSync(output, require(babel).transform(fs.readFileSync(input, "utf8"), options).code);
