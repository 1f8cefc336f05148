// Tells a reload from a close. To `pagehide` they look alike, but a reload fires `pageswap` first.

const CAN_TELL = "onpageswap" in window && "navigation" in window;

/**
 * Calls back as the page goes away. Where the browser cannot tell why, the page may come back.
 * @param {(mayComeBack: boolean) => void} part
 * @param {AbortSignal} signal
 */
export function onParting(part, signal) {
  let isReloading = false;
  const noteSwap = (/** @type {PageSwapEvent} */ { activation }) => {
    isReloading = activation?.navigationType === "reload";
  };
  addEventListener("pageswap", noteSwap, { signal });
  addEventListener("pagehide", () => part(isReloading || !CAN_TELL), { signal });
}
