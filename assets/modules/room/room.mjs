// Joins the parts of this feature.

import { showShelf } from "../activities/drafts.mjs";
import { pageData } from "../core/store.mjs";
import { guestCommands, startGuest } from "./guest.mjs";
import { hostCommands, startHost } from "./host.mjs";
import { recentRooms } from "./kept.mjs";
import { resultsCommands, startResults } from "./results.mjs";

/** @satisfies {Commands} */
export const roomCommands = { ...hostCommands, ...guestCommands, ...resultsCommands };

export function startRooms() {
  recentRooms("seats");
  const hosted = recentRooms("rooms");
  if (pageData.page === "activities")
    showShelf(hosted.map(({ code, title }) => [`Live room ${code}: ${title}`, `./?room=${code}`]));
  startHost();
  startGuest();
  startResults();
}
