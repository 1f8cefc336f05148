//! Seeded players that do not search.

use levelwright_engine::{Budget, Game, Outcome, Rng, Search};

use crate::released::successors;

/// Plays the moves that `choose` gives until the game ends, it gives none, or `max_moves` are played.
/// Returns the line and the last position.
pub fn play_out<G: Game>(
    game: &G,
    board: &G::Board,
    start: &G::State,
    max_moves: u32,
    mut choose: impl FnMut(&G::State) -> Option<G::Move>,
) -> (Vec<G::Move>, G::State) {
    let (mut line, mut state) = (Vec::new(), start.clone());
    while line.len() < max_moves as usize && game.outcome(board, &state) == Outcome::Playing {
        let Some(mv) = choose(&state) else { break };
        let Ok(next) = game.apply(board, &state, &mv) else { break };
        line.push(mv);
        state = next;
    }
    (line, state)
}

/// Runs a bot again and again, on one stream, until it wins. Each move costs a node.
/// A bot proves no loss, so the answer is never [`Search::Unsolvable`].
pub fn witness<G: Game>(
    game: &G,
    board: &G::Board,
    start: &G::State,
    seed: u32,
    budget: Budget,
    mut choose: impl FnMut(&G::State, &mut Rng) -> Option<G::Move>,
) -> Search<Vec<G::Move>> {
    const LONGEST_RUN: u32 = 1000;
    let mut rng = Rng::new(seed);
    let mut nodes_left = budget.nodes;
    loop {
        let max_moves = nodes_left.min(budget.states).min(LONGEST_RUN);
        let (line, end) = play_out(game, board, start, max_moves, |state| choose(state, &mut rng));
        if game.outcome(board, &end) == Outcome::Won {
            return Search::Solved(line);
        }
        nodes_left = nodes_left.saturating_sub((line.len() as u32).max(1));
        if nodes_left == 0 {
            return Search::OutOfBudget;
        }
    }
}

/// A move that wins at once if there is one. Otherwise, three times in four, the one that looks best a step ahead
/// (no loss, the lowest estimate, the highest score), and else any, so that the bot gets out of ruts.
pub fn greedy_move<G: Game>(game: &G, board: &G::Board, state: &G::State, rng: &mut Rng) -> Option<G::Move> {
    let options = successors(game, board, state).collect();
    let look = |(_, next): &(G::Move, G::State)| {
        (game.outcome(board, next), game.estimate(board, next), game.score(board, next))
    };
    greedy_choice(options, rng, look).map(|(mv, _)| mv)
}

/// The choice that [`greedy_move`] describes. `look` gives an option's outcome, estimate and score.
pub(crate) fn greedy_choice<T>(
    mut options: Vec<T>,
    rng: &mut Rng,
    look: impl Fn(&T) -> (Outcome, Option<u32>, i32),
) -> Option<T> {
    rng.shuffle(&mut options);
    let wanders = rng.below(4) == 0;
    options.into_iter().min_by_key(|option| match look(option) {
        (Outcome::Won, ..) => (0, 0, 0),
        (Outcome::Playing, ..) if wanders => (1, 0, 0),
        (Outcome::Playing, estimate, score) => (1, estimate.unwrap_or(0), -i64::from(score)),
        (Outcome::Lost, ..) => (2, 0, 0),
    })
}
