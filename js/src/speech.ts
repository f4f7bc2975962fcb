import type { Piles, Place } from "./types";

const RANKS: Record<string, string> = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUITS = ["clubs", "spades", "hearts", "diamonds"];

export function cardName(face: string): string {
  const rank = face.slice(0, -1);
  const suit = "CSHD♣♠♥♦".indexOf(face.slice(-1)) % 4;
  return face ? `${RANKS[rank] ?? rank} of ${SUITS[suit]}` : "a face-down card";
}

/** Screen readers skip suit symbols, or call a red heart a "black heart suit". */
export function spelledOut(text: string): string {
  return text.replace(/(10|[2-9AJQK])[♣♠♥♦]/g, cardName);
}

export function isCovered({ coveredBy }: Place, piles: Piles): boolean {
  return coveredBy.some((name) => piles[name]?.length);
}

export function describePile(place: Place, piles: Piles): string {
  const cards = piles[place.name] ?? [];
  if (!cards.length) return `${place.title}, empty`;
  // A card shows unless the next lies exactly on it.
  const showing = cards.filter(
    ([, face, x, y], at) => face && (cards[at + 1]?.[2] !== x || cards[at + 1]?.[3] !== y),
  );
  const names = showing.map(([, face]) => cardName(face)).reverse();
  const size = `${place.title}, ${cards.length} card${cards.length > 1 ? "s" : ""}`;
  const covered = isCovered(place, piles) ? ", covered" : "";
  return (names.length ? `${size}: ${names.join(", on ")}` : size) + covered;
}
