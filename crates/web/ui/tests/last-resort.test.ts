import { expect, test } from "vitest";
import { onLevel } from "./support/hands";
import { HARD } from "./support/puzzles";

test("where the techniques stall, a hint supposes a digit, follows it, and places only what is true", async () => {
  const { page, button } = await onLevel("skyline", { board: HARD });
  const [card, told] = [page.locator(".lesson"), []];
  const empty = () => page.getByRole("gridcell", { name: "empty" }).count();
  while (!told.some((words) => words.includes("That cannot be."))) {
    const before = await empty();
    await button("Hint").press("Enter");
    await card.waitFor();
    while (await card.count()) {
      told.push(await card.textContent());
      await card.locator(".primary").press("Enter");
    }
    await expect.poll(empty).toBe(before - 1);
  }
  expect(told.join()).toMatch(
    /Suppose that (r\dc\d) is (\d)\..*If \1 is \2: 1 of.*That cannot be\..*So \1 is not \2\./s,
  );
  await button("Check").click();
  await page.getByText(/can still be/).waitFor();
});
