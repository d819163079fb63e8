// Taking or choosing a photo, and sending it.
import { data } from "page/data.js";
import { say } from "page/words.js";
import { filePicker, note } from "app/parts.js";
import { forgetImages } from "app/photo/images.js";
import { go, redirect, remember, state } from "app/state.js";
import { rememberWithUndo } from "app/undo.js";
import { waitFor } from "app/work.js";

const ACCEPTED = "image/*,.heic,.heif";
const FROM_CAMERA = { accept: "image/*", capture: "environment" };
const hasCamera = matchMedia("(pointer: coarse)").matches;

let chosen = null;

export function upload(file) {
  if (file.size > data.photoBytes) return go("", { notice: "error-too-large" });
  chosen = file;
  go("upload");
}

export const photoPickers = () => [
  hasCamera && filePicker("takePhoto", { icon: "camera", primary: true }, FROM_CAMERA, upload),
  filePicker("choosePhoto", { icon: "image", primary: !hasCamera }, { accept: ACCEPTED }, upload),
  !hasCamera && note(say("dropOrPhone")),
];

export const newPhotoPicker = (primary) =>
  filePicker("newPhoto", { icon: "camera", primary }, hasCamera ? FROM_CAMERA : { accept: ACCEPTED }, upload);

function arrived(photo) {
  chosen = null;
  forgetImages();
  const unread = { ...photo, corners: null, size: null, pictures: null, reading: null };
  if (state.photo) rememberWithUndo("photo", unread);
  else remember({ photo: unread });
  remember({ draft: null, pending: null, shown: null });
  redirect("photo/cards");
}

export function uploadScreen() {
  if (!chosen) return redirect("");
  return [waitFor({ title: "sending", path: "photos", body: chosen, done: arrived, back: "#" })];
}
