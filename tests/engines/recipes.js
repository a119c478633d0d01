// The commands and the code of docs/engines.md, so that what is tested is what people copy.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");

const page = fs.readFileSync(path.join(__dirname, "../../docs/engines.md"), "utf8");

const blocks = page.split(/^## /m).flatMap((section) =>
  [...section.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, code]) => ({
    heading: section.split("\n")[0],
    language,
    code,
  })),
);

/** The headings that have a command under them. @type {string[]} */
const headings = blocks.filter((block) => block.language === "sh").map((block) => block.heading);

/**
 * @param {string} heading
 * @param {string} language
 * @param {number} [index] among the heading's blocks in that language
 * @returns {string}
 */
function snippet(heading, language, index = 0) {
  const found = blocks.filter((block) => block.heading === heading && block.language === language);
  assert(found[index], `docs/engines.md has no ${language} under "${heading}"`);
  return found[index].code;
}

/**
 * @param {string} heading
 * @returns {string[]} the arguments to radialbar
 */
function command(heading) {
  return snippet(heading, "sh").trim().split(" ").slice(1);
}

/**
 * Changes the strings that name the sheet "hp" or its files, as someone with another name would.
 * @param {string} code
 * @param {string} name of the frames
 * @param {(extension: string) => string} [file] gives a file's path or URL
 * @returns {string}
 */
function renamed(code, name, file = (extension) => name + extension) {
  return code.replace(/"(?:res:\/\/)?(assets\/)?hp(\.[a-z.]+)?"/g, (_, folder = "", extension) =>
    JSON.stringify(extension ? folder + file(extension) : name),
  );
}

/** What the JavaScript recipes share. @type {string} */
const sharedScript = snippet("The frame for a value", "js");

module.exports = { headings, snippet, command, renamed, sharedScript };
