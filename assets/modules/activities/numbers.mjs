// Numbers as people type them.

import { InputError } from "../core/failures.mjs";
import { pageData } from "../core/store.mjs";

/**
 * A box of type "number" drops a decimal comma without a word, so "3,5" would become 35.
 * @param {string} typed
 */
export function typedNumber(typed) {
  const text = typed.normalize("NFKC").trim().replace("−", "-").replace(/\s*%$/, "");
  // Many students write 1.414 as "1,414", even in an English browser. Nobody means 330 by "330,000".
  const writesDecimalComma = (0.5).toLocaleString(navigator.language).includes(",");
  const mayBeDecimal = writesDecimalComma || /^[-+]?\d,/.test(text);
  if (mayBeDecimal && /^[-+]?[1-9]\d{0,2},(?!000)\d{3}$/.test(text)) {
    const [whole, decimal] = [text.replace(",", ""), text.replace(",", ".")];
    throw new InputError(`“${text}” can mean two things: write ${whole} or ${decimal}.`);
  }
  const isGrouped = /^[-+]?[1-9]\d{0,2}((,\d{3})+(\.\d+)?|( \d{3})+([.,]\d+)?)$/.test(text);
  const plain = (isGrouped ? text.replaceAll(text.includes(" ") ? " " : ",", "") : text).replace(
    ",",
    ".",
  );
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain))
    throw new InputError("Write only a number, such as 12 or 3.5, with no unit.");
  if (Math.abs(Number(plain)) >= pageData.limits.coordinate)
    throw new InputError("That number is too large.");
  return Number(plain);
}
