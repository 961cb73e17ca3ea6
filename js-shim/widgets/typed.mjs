// What is typed leaves its fields as it is sent, and not when the reply comes: by then they may hold the next thing.
import { say } from "../link/catalogue.mjs";

/** A field sends this event, which bubbles, as its text is taken. A page may then move the keyboard on. */
export const TAKEN = "mo-taken";

/**
 * A field's trimmed text, or its number if it is for numbers. Null if it is empty.
 * @param {HTMLInputElement} field
 */
export function typedValue(field) {
  const text = field.value.trim();
  return text === "" ? null : field.type === "number" ? Number(text) : text;
}

/**
 * Empties fields, and returns what they held.
 * @param {HTMLInputElement[]} fields
 */
export function takeTyped(fields) {
  const texts = fields.map(({ value }) => value);
  for (const field of fields) field.value = "";
  fields[0]?.dispatchEvent(new Event(TAKEN, { bubbles: true }));
  return texts;
}

/**
 * Empties a field and sends what it held. If that is refused, the text goes back, selected so that the next key
 * replaces it. Where the field is in use or gone by then, the refusal quotes the text.
 * @param {HTMLInputElement} field
 * @param {() => Promise<Reply>} send
 * @returns {Promise<Reply>}
 */
export async function sendTyped(field, send) {
  const sending = send();
  const [typed] = takeTyped([field]);
  const reply = await sending;
  if (reply.type !== "refused") return reply;
  if (field.value || !field.isConnected) {
    return { ...reply, message: say("{refusal} You typed “{typed}”.", { refusal: reply.message, typed }) };
  }
  field.value = typed;
  if (field.matches(":focus")) field.select();
  return reply;
}

/**
 * Whether someone has typed in a field since it was drawn or its text was taken.
 * @param {HTMLInputElement} field
 */
export function isEdited(field) {
  return field.value !== field.defaultValue;
}
