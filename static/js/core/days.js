/** One for each time zone, kept because they are slow to make. @type {Map<string, Intl.DateTimeFormat | null>} */
const clocks = new Map();

/** This phone's own time zone. */
export const phoneZone = () => new Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";

/** By the phone's own clock, since the first use of `Intl` holds up a page. */
export const phoneToday = () => dayAt(Date.now() / 1000 - new Date().getTimezoneOffset() * 60, "");

/** @param {string} text */
export const isDay = (text) =>
  new Date(`${text}T12:00Z`).toJSON()?.slice(0, 10) === text && text >= "1970" && text < "3000";

/** An empty or unknown zone means UTC. @param {number} time @param {string} zone */
export const dayAt = (time, zone) =>
  new Date((time + offset(time, zone)) * 1000).toISOString().slice(0, 10);

/** @param {number} now @param {string} zone */
export const latestDay = (now, zone) => dayAt(now, zone || "Pacific/Kiritimati");

/** @param {string} day */
export function noon(day, zone = "") {
  const inUtc = Date.parse(`${day}T12:00Z`) / 1000;
  return inUtc - offset(inUtc, zone);
}

/** @param {Game} game */
export const dayOf = (game) => game.day || dayAt(game.started, game.zone);

/** @param {number} time @param {string} zone */
function offset(time, zone) {
  if (!zone) return 0;
  if (!clocks.has(zone)) clocks.set(zone, clock(zone));
  const shown = clocks.get(zone)?.format(time * 1000);
  if (!shown) return 0;
  const [month, day, year, ...hours] = shown.split(/\D+/).map(Number);
  return Date.UTC(year, month - 1, day, ...hours) / 1000 - Math.floor(time);
}

/** @param {string} timeZone */
function clock(timeZone) {
  const digits = "numeric";
  try {
    return new Intl.DateTimeFormat("en-US", {
      timeZone,
      hourCycle: "h23",
      ...{ year: digits, month: digits, day: digits, hour: digits, minute: digits, second: digits },
    });
  } catch {
    return null;
  }
}
