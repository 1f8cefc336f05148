//! `puzzle generate`.

use levelwright_formats::Format;
use levelwright_grid::generate::{
    Density, Failure as Shortfall, Family, Generated, Generator, Rank, Request, Symmetry, member_seed,
};
use levelwright_grid::logic::{Grade, Rating, Technique};
use levelwright_grid::quality::Minimality;
use rayon::prelude::*;
use serde_json::json;

use super::stream::Status;
use crate::failure::Failure;
use crate::terminal::{emit, note};

/// Puzzles are printed after every so many, unless they are to be ranked.
const CHUNK: u32 = 256;
const MOST_RANKED: u32 = 100_000;

#[derive(clap::Args)]
pub(crate) struct Generate {
    /// classic, skyscrapers, or a mix of: irregular, diagonal, anti-knight, anti-king, non-consecutive, killer, thermo,
    /// arrow, kropki, xv, inequality, renban, palindrome
    #[arg(long, value_name = "F[,F]", value_delimiter = ',', default_value = "classic")]
    family: Vec<Family>,
    /// The side of the grid [default: 9, and 6 for skyscrapers]
    #[arg(long, value_name = "N")]
    size: Option<u8>,
    /// easy, medium, hard, expert, master or beyond [default: any]
    #[arg(long, value_name = "G")]
    grade: Option<Grade>,
    /// How many puzzles
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u32,
    /// The same seed and options give the same puzzles on every machine
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u32,
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "json")]
    to: Format,
    /// How many marks: sparse, balanced or dense
    #[arg(long, value_name = "DENSITY", default_value = "balanced")]
    marks: Density,
    /// Of the givens: none, half-turn, quarter-turn, horizontal, vertical, diagonal or anti-diagonal
    #[arg(long, default_value = "none")]
    symmetry: Symmetry,
    /// Prove that every given is needed, even if that breaks the symmetry
    #[arg(long)]
    minimal: bool,
    /// Keep at least so many givens
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_givens: u16,
    /// Without any one family's rules, the puzzle must have several solutions
    #[arg(long)]
    rules_needed: bool,
    /// Techniques that the solve must use, such as x-wing
    #[arg(long, value_name = "T[,T]", value_delimiter = ',')]
    require: Vec<Technique>,
    /// Techniques that the solve must not use
    #[arg(long, value_name = "T[,T]", value_delimiter = ',')]
    forbid: Vec<Technique>,
    /// The fewest steps of a technique, such as naked-pair=2
    #[arg(long, value_name = "T=N", value_delimiter = ',', value_parser = counted)]
    at_least: Vec<(Technique, u32)>,
    /// The most steps of a technique
    #[arg(long, value_name = "T=N", value_delimiter = ',', value_parser = counted)]
    at_most: Vec<(Technique, u32)>,
    /// The hardest technique of the solve
    #[arg(long, value_name = "T")]
    hardest: Option<Technique>,
    /// Sort by difficulty, fewest-givens or most-givens
    #[arg(long, value_name = "ORDER")]
    rank: Option<Rank>,
    /// Give up on a puzzle after so many candidates [default: by size]
    #[arg(long, value_name = "N")]
    max_tries: Option<u32>,
    /// Print a JSON object for each puzzle or failure, with its seed, solution and rating
    #[arg(long)]
    json: bool,
}

fn counted(text: &str) -> Result<(Technique, u32), String> {
    let parts = text.split_once('=').and_then(|(technique, count)| Some((technique, count.trim().parse().ok()?)));
    let (technique, count) = parts.ok_or("write a technique and a count, as in naked-pair=2")?;
    Ok((technique.parse()?, count))
}

struct Member {
    position: u32,
    result: Result<Generated, Shortfall>,
    /// Worked out only if it is to be printed or ranked by.
    rating: Option<Rating>,
}

impl Generate {
    pub(crate) fn run(&self) -> Status {
        let request = self.request();
        let ranked = self.rank.is_some() && self.count > MOST_RANKED;
        let too_many = ranked.then(|| format!("--rank holds all its puzzles in memory; ask for {MOST_RANKED} at most"));
        if let Some(why) = request.check().err().or(too_many) {
            note(format_args!("error: {}", as_flags(&why)));
            return Status::Unreadable;
        }
        let (mut status, mut done) = (Status::Fine, 0);
        while done < self.count {
            // Small chunks first, so that an impossible request is found out after one budget.
            let chunk = if self.rank.is_some() { self.count } else { done.clamp(2, CHUNK) };
            let end = done.saturating_add(chunk).min(self.count);
            let make = |generator: &mut Result<Generator, String>, position| {
                Some(self.member(generator.as_mut().ok()?, position))
            };
            let members = (done..end).into_par_iter().map_init(|| Generator::new(request.clone()), make);
            let mut members: Vec<Member> = members.flatten_iter().collect();
            if let Some(rank) = self.rank {
                members.sort_by_key(|it| it.rating.as_ref().map_or(i32::MAX, |rating| rank.key(rating)));
            }
            match self.print(&members) {
                Ok(true) => {}
                Ok(false) => return status,
                Err(failure) => {
                    failure.print();
                    return Status::Failed;
                }
            }
            if members.iter().any(|it| it.result.is_err()) {
                status = Status::Failed;
            }
            if done == 0 && end < self.count && members.iter().all(|it| it.result.is_err()) {
                note(format_args!("error: the first {end} puzzles failed, so the rest were not tried"));
                break;
            }
            done = end;
        }
        status
    }

    fn request(&self) -> Request {
        let size = self.size.unwrap_or(if self.family.contains(&Family::Skyscrapers) { 6 } else { 9 });
        let mut request = Request::new(&self.family, size, self.grade);
        (request.density, request.symmetry, request.max_tries) = (self.marks, self.symmetry, self.max_tries);
        (request.minimal, request.min_givens, request.rules_needed) =
            (self.minimal, self.min_givens, self.rules_needed);
        let profile = &mut request.profile;
        (profile.require, profile.forbid, profile.hardest) = (self.require.clone(), self.forbid.clone(), self.hardest);
        (profile.min, profile.max) = (self.at_least.iter().copied().collect(), self.at_most.iter().copied().collect());
        request
    }

    fn member(&self, generator: &mut Generator, position: u32) -> Member {
        let result = generator.generate(member_seed(self.seed, position));
        let rating = result.as_ref().ok().filter(|_| self.json || self.rank.is_some()).map(Generated::rate);
        Member { position, result, rating }
    }

    /// Says whether anyone is still reading.
    fn print(&self, members: &[Member]) -> Result<bool, Failure> {
        let mut out = String::new();
        for Member { position, result, rating } in members {
            let (number, seed) = (position + 1, member_seed(self.seed, *position));
            let generated = match result {
                Ok(generated) => generated,
                Err(failure) => {
                    let why = as_flags(&failure.to_string());
                    note(format_args!("error: puzzle {number}: {why}"));
                    if self.json {
                        out +=
                            &format!("{}\n", json!({ "seed": seed, "error": why, "rejections": failure.rejections }));
                    }
                    continue;
                }
            };
            let text = levelwright_formats::write(&generated.puzzle, self.to).map_err(Failure::job)?;
            if self.json {
                let mut line = json!({ "seed": seed, "rating": rating });
                let Generated { solution, tries, symmetric, minimality, .. } = generated;
                line["puzzle"] = if self.to == Format::Json { json!(generated.puzzle) } else { text.into() };
                (line["solution"], line["tries"]) = (json!(solution), json!(tries));
                (line["symmetric"], line["minimality"]) = (json!(symmetric), json!(minimality));
                out += &format!("{line}\n");
                continue;
            }
            out.extend([&text, "\n"]);
            if !generated.symmetric {
                note(format_args!("warning: puzzle {number}: making the givens minimal broke their symmetry"));
            }
            if let Some(Minimality::Unknown { reasons }) = &generated.minimality {
                reasons
                    .iter()
                    .for_each(|it| note(format_args!("warning: puzzle {number}: not proved minimal, as {it}")));
            }
        }
        emit(out.as_bytes())
    }
}

/// Names a request's options as the command line spells them.
fn as_flags(message: &str) -> String {
    let flags = [("`families`", "--family"), ("`size`", "--size"), ("`min_givens`", "--min-givens")];
    let more = [("`minimal`", "--minimal"), ("`max_tries`", "--max-tries"), ("`profile`", "the profile")];
    flags.iter().chain(&more).fold(message.to_owned(), |message, (option, flag)| message.replace(option, flag))
}
