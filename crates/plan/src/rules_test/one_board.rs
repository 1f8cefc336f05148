//! Every test of one board, in an order in which each can rely on those before it.

use levelwright_engine::{Makeup, Outcome, StarKind, Verdict};

use super::interview::Query;
use super::promise::{Breach, Ledger, Promise, Tested};
use super::replays::Replays;
use super::sample::Sample;
use super::wins::Wins;
use super::{Subject, Tester, again, boards, keys, solvers};
use crate::Rule;

impl Tester<'_> {
    pub(super) fn play(&mut self, subject: &Subject, ledger: &mut Ledger) {
        let board = &subject.board;
        if ledger.test(Some(board), |ledger| self.test_positions(subject, ledger)).is_some() {
            ledger.test(Some(board), |ledger| boards::simpler(&mut self.interview, board, ledger));
            boards::mutate(&mut self.interview, &mut self.rng, subject, ledger);
        }
    }

    /// An `Err` is a breach after which nothing more on this board can be believed.
    fn test_positions(&mut self, subject: &Subject, ledger: &mut Ledger) -> Tested {
        let (game, engine, board) = (self.game, self.game.engine(), &subject.board);
        let failed = |error| Breach::of(Promise::Moves, error);
        let Some(probe) = engine.probe(board).map_err(failed)? else { return self.replay_only(subject, ledger) };
        let makeup = probe.makeup().map_err(failed)?;
        ledger.test(None, |_| test_announcements(&makeup));
        let mut sample = Sample::new(&*probe)?;
        let verdict = self.explore(subject, &mut sample, ledger)?;
        let expanded = sample.expanded().len();
        self.positions += expanded;
        ledger.count(Promise::Moves, expanded);
        if ledger.has_hung {
            return Ok(());
        }
        again::test(engine, &sample, ledger)?;
        self.evidence.add(&sample, self.test.clock)?;

        let (wins, is_scored) = (Wins::of(&sample), game.settings.star_kind == StarKind::Score);
        let shortest = wins.line_from(&sample, 0);
        self.evidence.distances.extend(wins.distances(&sample));
        self.evidence.boards_not_won += usize::from(shortest.is_none() && verdict == Some(Verdict::Unknown));
        let on = Some(board);
        if is_scored {
            ledger.test(on, |_| test_scores(&sample));
        }
        ledger.test(on, |ledger| keys::test(&sample, &makeup, is_scored, ledger));
        ledger.test(on, |ledger| wins.test_min_moves(&sample, &makeup, ledger));
        if let Some(verdict) = verdict
            && engine.about().has_own_prover
        {
            ledger.test(on, |ledger| solvers::test_prover(game, subject, &verdict, shortest.as_deref(), ledger));
        }
        let replays = Replays { engine, board, sample: &sample, is_scored };
        if !makeup.has_own_replay || ledger.test(on, |ledger| replays.test(&wins, ledger)).is_some() {
            // This replays lines, so it would repeat any fault of `replay`.
            ledger.test(on, |ledger| boards::board_at(&mut self.interview, board, &sample, &wins, ledger));
        }
        let deepest = sample.line_to(sample.nearest_first[sample.nearest_first.len() - 1]);
        ledger.test(on, |ledger| self.describe(subject, deepest, shortest, ledger));
        self.evidence.makeup = Some(makeup);
        Ok(())
    }

    /// Fills the sample: near the start, along random games, round a win, and where positions share a key.
    /// Returns the verdict of the search for that win, if one was needed.
    fn explore(&mut self, subject: &Subject, sample: &mut Sample, ledger: &mut Ledger) -> Tested<Option<Verdict>> {
        let fifth = (self.test.positions as usize).div_ceil(5);
        sample.spread(&[0], 2 * fifth)?;
        sample.wander(&mut self.rng, fifth)?;
        let mut win = ledger.test(Some(&subject.board), |ledger| solvers::test_solve(sample, ledger)).flatten();
        if let Some(line) = &subject.line {
            win = solvers::winning(sample, line)?.or(win);
        }
        let mut verdict = None;
        if win.is_none() || self.game.engine().about().has_own_prover {
            let limits = self.test.search_limits(self.game);
            verdict = ledger.test(Some(&subject.board), |_| solvers::search(self.game, subject, limits));
            if let Some(Verdict::Proved(proof)) = &verdict {
                win = solvers::winning(sample, &proof.line)?.or(win);
            }
        }
        if ledger.has_hung {
            return Ok(None);
        }
        let from_the_win: Vec<usize> = win.into_iter().flatten().rev().collect();
        sample.spread(&from_the_win, fifth)?;
        sample.expand_within(keys::twins(sample).as_flattened(), fifth)?;
        Ok(verdict)
    }

    fn replay_only(&mut self, subject: &Subject, ledger: &mut Ledger) -> Tested {
        let mut line = subject.line.clone();
        if line.is_none()
            && let Verdict::Proved(proof) = solvers::search(self.game, subject, self.test.search_limits(self.game))?
        {
            line = Some(proof.line);
        }
        self.interview.ask(&Query::Replay(line.unwrap_or_default()), &subject.board)?;
        self.describe(subject, Vec::new(), None, ledger)
    }

    fn describe(
        &mut self,
        subject: &Subject,
        long: Vec<String>,
        win: Option<Vec<String>>,
        ledger: &mut Ledger,
    ) -> Tested {
        let mut queries = vec![Query::Describe(Vec::new()), Query::Describe(long)];
        if let Some(win) = win {
            queries.extend([Query::Describe(win.clone()), Query::Measure(win)]);
        }
        for query in queries {
            self.interview.ask(&query, &subject.board)?;
            ledger.count(Promise::Descriptions, 1);
        }
        Ok(())
    }
}

fn test_announcements(makeup: &Makeup) -> Tested {
    if makeup.unannounced_hints.is_empty() {
        return Ok(());
    }
    let what = format!("nodes give `{}`, which `hello` does not name", makeup.unannounced_hints.join("` and `"));
    Err(Breach::new(Promise::Moves, Rule::EngineHint, what, "list each hint in `fields`, or it is not read").warning())
}

fn test_scores(sample: &Sample) -> Tested {
    for &id in &sample.nearest_first {
        if sample.spot(id).outcome == Outcome::Won && sample.spot(id).score.is_none() {
            let what = "the game gives a win with no `score`, which the score rule needs";
            return Err(sample.at(id, Breach::new(Promise::Moves, Rule::EngineReply, what, "give every win its score")));
        }
    }
    Ok(())
}
