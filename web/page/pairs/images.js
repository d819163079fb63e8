// @ts-check
// The list's images. A cell shows an image by holding its file name. Images are shrunk in the
// browser, because they are stored there and are sent with every change of the list.
// `state.pairImages` has their Base64 by id, and a list has only the ids, which keeps Undo small.
import { data } from "page/data.js";
import { remember, state } from "app/state.js";
import { change, list, normalised, withCell } from "app/pairs/list.js";

/** @import { List, Position } from "app/pairs/list.js" */

export const MAX_IMAGES = 60;
const MAX_STORED_IMAGES = 90; // The others are there for Undo.
const MAX_SIDE_PIXELS = 400;
const MAX_BASE64_LENGTH = 20_000;
const SUFFIX = /\.(png|jpe?g)$/i;

const imageKey = (/** @type {string} */ text) => normalised(text).toLowerCase();

/**
 * @param {List} one
 * @returns {[key: string, id: string][]} The stored images that this list's cells name.
 */
function namedImages({ rows, imageIds }) {
  const named = new Set(rows.flat().map(imageKey));
  return Object.entries(imageIds).filter(([key, id]) => named.has(key) && id in state.pairImages);
}

/** @returns {Record<string, string>} The Base64 of the list's images, by their names. */
export const usedImages = () =>
  Object.fromEntries(namedImages(list()).map(([key, id]) => [key, state.pairImages[id]]));

/** The address of the image that a cell names, or null. Browsers tell PNG from JPEG by content. */
export function imageAddress(/** @type {string} */ text) {
  const base64 = state.pairImages[list().imageIds[imageKey(text)]];
  return base64 ? `data:image/jpeg;base64,${base64}` : null;
}

/**
 * Resolves to a JPEG in Base64, and rejects if the browser cannot decode the file.
 * @param {Blob} file
 */
async function shrink(file) {
  const bitmap = await createImageBitmap(file);
  const canvas = document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  let scale = Math.min(1, MAX_SIDE_PIXELS / Math.max(bitmap.width, bitmap.height));
  let base64;
  do {
    canvas.width = Math.ceil(scale * bitmap.width);
    canvas.height = Math.ceil(scale * bitmap.height);
    context.fillStyle = "white"; // Cards are white, and JPEG has no transparency.
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.imageSmoothingQuality = "high";
    context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    base64 = canvas.toDataURL("image/jpeg", 0.85).split(",")[1];
    scale *= 0.85;
  } while (base64.length > MAX_BASE64_LENGTH);
  bitmap.close();
  return base64;
}

/** Store an image, unless the same one is there, and return its id. */
function store(/** @type {string} */ base64) {
  const known = Object.keys(state.pairImages).find((id) => state.pairImages[id] === base64);
  const id = known ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  remember({ pairImages: { ...state.pairImages, [id]: base64 } });
  return id;
}

/** Drop the images that neither the list nor Undo needs, and past the limit those of old steps. */
function dropUnusedImages() {
  /** @type {List[]} */
  const newestFirst = [...(state.history.pairs ?? []), list()].reverse();
  const needed = new Set(newestFirst.flatMap(namedImages).map(([, id]) => id));
  const kept = [...needed].slice(0, MAX_STORED_IMAGES);
  remember({ pairImages: Object.fromEntries(kept.map((id) => [id, state.pairImages[id]])) });
}

/**
 * Replace the list and its images.
 * @param {Partial<List>} opened
 * @param {Record<string, string>} images Base64 by name.
 */
export function replaceList(opened, images) {
  const ids = Object.entries(images).map(([name, base64]) => [imageKey(name), store(base64)]);
  change({ title: "", rows: [], ...opened, imageIds: Object.fromEntries(ids) });
  dropUnusedImages();
}

/**
 * A file that the list already names supplies that image. Any other goes into the next empty cell
 * at or below `position`. Resolves to the files that were refused, each with the word for why.
 * @param {File[]} files
 * @param {Position} position
 */
export async function addImages(files, position) {
  const refused = [];
  const group = `images-${Date.now()}`;
  for (const file of files) {
    if (file.size > data.photoBytes) {
      refused.push({ name: file.name, word: "imageTooLarge" });
    } else if (Object.keys(usedImages()).length >= MAX_IMAGES) {
      refused.push({ name: file.name, word: "tooManyImages" });
    } else {
      const base64 = await shrink(file).catch(() => null);
      if (base64) addImage(file.name, base64, position, group);
      else refused.push({ name: file.name, word: "noImage" });
    }
  }
  dropUnusedImages();
  return refused;
}

/**
 * @param {string} fileName
 * @param {string} base64
 * @param {Position} position
 * @param {string} group
 */
function addImage(fileName, base64, { row, column }, group) {
  const id = store(base64);
  const taken = new Map(namedImages(list()));
  const wanted = SUFFIX.test(fileName) ? fileName : `${fileName}.jpg`;
  // Phones call every photo image.jpg, so a second image of one name gets a number.
  let name = wanted;
  for (let copy = 2; (taken.get(imageKey(name)) ?? id) !== id; copy++) {
    name = wanted.replace(SUFFIX, ` (${copy})$&`);
  }
  const key = imageKey(name);
  let { rows } = list();
  const wasMissing = !taken.has(key) && rows.flat().map(imageKey).includes(key);
  if (!wasMissing) {
    while (rows[row]?.[column]?.trim()) row++;
    rows = withCell(rows, { row, column }, name);
  }
  change({ rows, imageIds: { ...Object.fromEntries(taken), [key]: id } }, group);
}
