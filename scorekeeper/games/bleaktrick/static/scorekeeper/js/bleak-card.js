// The referee's rule again, for a phone with no server. A test compares the two.

/**
 * Who can own the bleak card after these piles. Anyone else with a lower card than the bleak one must have played it
 * while he was the owner, and so must have become the owner with a card that is no lower.
 * @param {Record<string, number[]>} piles
 * @param {number} threshold
 */
export function possibleOwners(piles, threshold) {
  /** @type {(pile: number[], bleak: number) => boolean} */
  const fits = (pile, bleak) =>
    pile.every((card) => card >= bleak) || pile.some((card) => card >= bleak && card <= threshold);
  const all = Object.values(piles);
  return Object.keys(piles).filter((player) =>
    piles[player]?.some((bleak) => bleak <= threshold && all.every((pile) => fits(pile, bleak))),
  );
}
