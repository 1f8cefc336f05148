//! Random histories of releases on branches, held to a model of what players have.

use std::collections::{BTreeMap, BTreeSet};

use jiff::ToSpan;
use jiff::civil::{Date, date};
use levelwright_engine::{Pack, Progress, Rng};
use levelwright_plan::{CONTRACT, EarlierLock, Finding, Side};
use serde_json::{Value, json};

use crate::support::{LOCK, PLAN, Sandbox};

const FIRST_DAY: Date = date(2026, 12, 22);

/// One build that players got, and one player of it.
struct Shipped {
    packs: Vec<Pack>,
    days: Vec<Value>,
    save: Progress,
    lock: String,
}

#[derive(Clone)]
struct Branch {
    project: Sandbox,
    least: u32,
    sizes: Vec<usize>,
    gate: u32,
    until: Date,
    /// Curations and retirements since the last release.
    tables: String,
    /// Every build that this branch knows of, and those that no other has followed.
    known: BTreeSet<usize>,
    latest: BTreeSet<usize>,
    /// What a person chose to give up: ids that were unpinned or retired, and the clashes that a merge named.
    given_up: String,
}

#[derive(Default)]
struct History {
    shipped: Vec<Shipped>,
    counts: BTreeMap<&'static str, u32>,
}

impl Branch {
    fn new() -> Self {
        let (project, until) = (Sandbox::one_pack(1, ""), date(2027, 1, 2));
        let (tables, given_up, known, latest) = Default::default();
        Self { project, least: 6, sizes: vec![3, 3], gate: 2, until, tables, known, latest, given_up }
    }

    /// Writes the plan, generates and accepts.
    fn build(&mut self) -> Result<(), Vec<Finding>> {
        let Self { project, least, sizes, gate, until, tables, .. } = self;
        let game =
            json!({"id": "walk", "packCount": sizes.len(), "levelsPerPack": sizes, "starRule": "par", "daily": true});
        project.write(CONTRACT, json!({"games": [game]}).to_string());
        let names: BTreeMap<_, _> = (1..=sizes.len()).map(|it| (format!("walk.pack-name.{it}"), "Walks")).collect();
        project.write("packs/walk/names/en.json", json!(names).to_string());
        let mut plan = format!("engine = \"walk\"\ngenerator = 1\n[[tuning]]\nfrom = 0\nleast = {least}\n");
        for (index, size) in sizes.iter().enumerate() {
            let gate = *gate * index as u32;
            plan += &format!("[[pack]]\nid = \"p{index}\"\nlevels = {size}\ndifficulty = 0\ngate = {gate}\n");
        }
        plan += &format!("[daily]\ndifficulty = 0\nfrom = {FIRST_DAY}\nuntil = {until}\n");
        project.write(PLAN, format!("{plan}[[allow]]\nrule = \"par-curve\"\nreason = \"random\"\n{tables}"));
        project.generate()?;
        project.accept();
        Ok(())
    }

    /// Makes one change, which the project may refuse.
    fn change(&mut self, rng: &mut Rng) -> Option<&'static str> {
        let level = 1 + rng.below(self.sizes.iter().sum::<usize>() as u32);
        let (id, curate) = (self.project.id(&level.to_string()), format!("[[curate]]\nlevel = {level}\n"));
        let kind = *rng.pick(&["retune", "extend", "pack", "gate", "insert", "retire", "replace", "edit", "date"])?;
        match kind {
            "retune" => self.least = 6 + rng.below(20),
            "extend" => self.until += (1 + rng.below(8)).try_into().map(|days: i32| days.days()).ok()?,
            "pack" => self.sizes.push(2),
            "gate" => self.gate = rng.below(5),
            "insert" => {
                self.sizes[0] += 1;
                self.tables += &format!("[[curate]]\nlevel = {}\ninsert = true\n", 1 + rng.below(3));
            }
            "retire" => {
                self.tables += &format!("[[retire]]\nid = \"{id}\"\nreason = \"dull\"\n");
                self.given_up += &id;
            }
            "replace" => {
                self.given_up += &self.project.unpin(&level.to_string(), "dull").ok()?;
                self.tables += &format!("{curate}reroll = {}\n", 1 + rng.below(3));
            }
            "edit" => {
                let board = format!("{{ goal = {}, scenery = {} }}", 6 + rng.below(9), 10_000 + rng.below(90_000));
                self.tables += &format!("{curate}board = {board}\nsame_as = \"{id}\"\n");
            }
            _ => {
                let day = self.project.today + (rng.below(6) as i32).days();
                self.project.unpin(&day.to_string(), "holiday").ok()?;
                self.tables += &format!("[[curate]]\ndate = {day}\nreroll = {}\n", 1 + rng.below(3));
            }
        }
        self.build().ok().map(|()| kind)
    }

    /// Returns whether the sides clashed. What neither side has released is dropped, as a person may do.
    fn merge(&mut self, other: &Self, rng: &mut Rng) -> bool {
        let has_clashed = self.project.merge_lock(&other.project, None).is_err();
        if has_clashed {
            let side = *rng.pick(&[Side::Ours, Side::Theirs]).unwrap();
            self.given_up += &self.project.merge_lock(&other.project, Some(side)).unwrap().concat();
        }
        self.given_up += &other.given_up;
        let followed = &(&self.known - &self.latest) | &(&other.known - &other.latest);
        (self.known, self.latest) = (&self.known | &other.known, &(&self.latest | &other.latest) - &followed);
        let lock = self.project.json(LOCK);
        let packs = &lock["games"]["walk"]["releases"].as_array().unwrap().last().unwrap()["packs"];
        self.sizes = packs.as_array().unwrap().iter().map(|pack| pack["levels"].as_array().unwrap().len()).collect();
        self.until = self.until.max(other.until);
        self.tables.clear();
        self.build().unwrap();
        has_clashed
    }
}

impl History {
    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn release(&mut self, branch: &mut Branch, rng: &mut Rng) {
        // Time may have overtaken a curated date, which then has to go.
        if branch.build().is_err() {
            return;
        }
        let name = format!("r{}", self.shipped.len());
        if let Err(refusals) = branch.project.release(&name) {
            assert!(refusals[0].fix.starts_with("move `until` out"), "{refusals:#?}");
            branch.until = branch.project.today.tomorrow().unwrap();
            branch.build().unwrap();
            branch.project.release(&name).unwrap();
            self.count("run out");
        }
        let project = branch.project.load();
        let content = project.committed(&project.games()[0]).unwrap();
        let (packs, days) = (content.outline(), content.days.iter().map(|day| json!(day.entry)).collect());
        let mut save = Progress::default();
        for id in packs.iter().flat_map(|pack| &pack.levels) {
            save.record(&packs, id, 1 + rng.below(3) as u8);
        }
        let build = Shipped { packs, days, save, lock: branch.project.read(LOCK) };
        for &index in &branch.known {
            assert_keeps_progress(&self.shipped[index], &build, &branch.given_up);
        }
        let in_play: Vec<&Shipped> = branch.latest.iter().map(|&index| &self.shipped[index]).collect();
        assert_keeps_begun_dates(&in_play, &build, branch.project.today.tomorrow().unwrap());
        let earlier = |&index: &usize| {
            let text = self.shipped[index].lock.clone();
            EarlierLock { commit: index.to_string(), text, is_named: true, has_merges: true }
        };
        assert_eq!(project.check_lock_since(branch.known.iter().map(earlier)), []);
        branch.known.insert(self.shipped.len());
        branch.latest = [self.shipped.len()].into();
        branch.tables.clear();
        self.shipped.push(build);
        self.count("release");
    }

    fn play(&mut self, seed: u32) {
        let rng = &mut Rng::new(seed);
        let mut branches = vec![Branch::new()];
        self.release(&mut branches[0], rng);
        for _ in 0..30 {
            let index = rng.below(branches.len() as u32) as usize;
            let mut branch = branches[index].clone();
            match rng.below(10) {
                0..=5 => {
                    let Some(kind) = branch.change(rng) else { continue };
                    self.count(kind);
                    if rng.below(3) > 0 {
                        self.release(&mut branch, rng);
                    }
                }
                6..=8 if branches.len() > 1 && rng.below(3) > 0 => {
                    let has_clashed = branch.merge(&branches[(index + 1) % branches.len()], rng);
                    self.count(if has_clashed { "clash" } else { "merge" });
                    if rng.below(2) > 0 {
                        self.release(&mut branch, rng);
                    }
                }
                6..=8 if branches.len() < 3 => branches.push(branch.clone()),
                _ => {
                    let today = branch.project.today + (1 + rng.below(4) as i32).days();
                    branches.iter_mut().for_each(|branch| branch.project.today = today);
                    continue;
                }
            }
            branches[index] = branch;
        }
    }
}

/// A star counts for good, and its level leaves the game only by a person's choice.
fn assert_keeps_progress(old: &Shipped, new: &Shipped, given_up: &str) {
    let mut save = old.save.clone();
    save.remember_open(&new.packs);
    assert_eq!(save.total_stars(), old.save.total_stars());
    for pack in old.packs.iter().filter(|pack| old.save.is_pack_open(pack)) {
        let now = new.packs.iter().find(|it| it.id == pack.id).expect("an open pack is gone");
        assert!(save.is_pack_open(now));
        for id in &pack.levels {
            match now.levels.iter().position(|it| it == id) {
                Some(index) => assert!(save.is_level_open(now, index) && save.stars(id) > 0),
                None => {
                    let named = [id, &format!("`{}`, from", pack.id), "and so every slot"];
                    assert!(named.iter().any(|words| given_up.contains(words)), "{id}");
                }
            }
        }
    }
}

/// Where the builds of two branches have served two boards on one date, only one of those can stay.
fn assert_keeps_begun_dates(in_play: &[&Shipped], new: &Shipped, begun: Date) {
    for (day, date) in FIRST_DAY.series(1.day()).take_while(|date| *date <= begun).enumerate() {
        let served: Vec<&Value> = in_play.iter().map(|build| &build.days[day % build.days.len()]).collect();
        let now = &new.days[day % new.days.len()];
        assert!(served.is_empty() || served.contains(&now), "{date}: {served:?} became {now}");
    }
}

#[test]
fn no_history_loses_a_star_or_an_open_pack_or_changes_a_begun_date() {
    let mut history = History::default();
    for seed in 0..60 {
        println!("seed {seed}");
        history.play(seed);
    }
    println!("{:?}", history.counts);
    assert_eq!(history.counts.len(), 13, "a kind of step was never taken");
}
