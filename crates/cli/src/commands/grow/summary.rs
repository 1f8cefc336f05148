//! What `grow` says at its end.

use indicatif::HumanCount;
use levelwright_plan::{Growth, GrowthEffort};

use super::out_file::OutFile;
use crate::terminal::counted;

fn work(effort: &GrowthEffort) -> String {
    let (nodes, climbs) = (HumanCount(effort.nodes), counted(effort.climbs as usize, "climb"));
    format!("{nodes} positions, in {climbs} over {} boards", HumanCount(effort.boards))
}

pub(super) fn success(growth: &Growth, effort: &GrowthEffort, out: &OutFile) -> String {
    let levels = counted(effort.levels, "level");
    format!("{}: wrote {levels} to {out}, with every par proved. It took {}.", growth.game.id(), work(effort))
}

/// How far it got, what stood in the way, and what to change.
pub(super) fn shortfall(growth: &Growth, effort: &GrowthEffort, out: &OutFile) -> String {
    let GrowthEffort { levels, highest_par, boards, .. } = *effort;
    let wanted = counted(growth.count, "level");
    let mut lines =
        vec![format!("{}: found {levels} of {wanted}, and gave up after {}", growth.game.id(), work(effort))];
    if levels > 0 {
        lines.push(format!("What was found is in {out}, and `--append` adds to it."));
    } else if out.awaits_replacing() {
        lines.push(format!("{out} is as it was."));
    }
    lines.push(match highest_par {
        0 => "No board was proved to take a move or more.".to_owned(),
        _ => format!("The highest par that was proved is {highest_par}."),
    });
    for (name, band) in growth.bands {
        let Some(seen) = effort.measures.get(name) else { continue };
        if let Some((least, greatest)) = seen.range {
            let outside = HumanCount(seen.outside);
            lines.push(format!("`{name}` must be {band}. Of the boards with the right par it turned down {outside}, and ran from {least} to {greatest}."));
        }
        if seen.unknown > 0 {
            lines.push(format!("`{name}` could not be measured on {}.", counted(seen.unknown as usize, "board")));
        }
    }
    for (count, what) in [
        (effort.unsolvable, "could not be won"),
        (
            effort.over_the_limits,
            "had too many positions for the plan's `max_nodes`; raise it, or give the search hints",
        ),
        (effort.duplicates, "repeated a level that was taken"),
    ] {
        if count > 0 {
            lines.push(format!("Of the boards, {} {what}.", HumanCount(count)));
        }
    }
    if let Some(cause) = &effort.first_refusal {
        lines.push(format!(
            "The game refused {} of its own {} boards. The first: {cause}",
            HumanCount(effort.refused),
            HumanCount(boards)
        ));
    }
    let ask = if highest_par < growth.min_par { "Lower --min-par" } else { "Ask for less" };
    lines.push(format!("{ask}, allow more with --max-nodes, or choose another tuning row with --difficulty."));
    lines.join("\n")
}
