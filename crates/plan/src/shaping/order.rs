//! The order of a sorted pack.

/// Which item goes in each seat. `values` rise with difficulty, and equal ones keep their order. The seats for which
/// `is_rest` holds get items from the easier half of what comes before them, and the others rise.
pub(crate) fn arrange(values: &[i64], is_rest: &[bool]) -> Vec<usize> {
    let mut sorted: Vec<usize> = (0..values.len()).collect();
    sorted.sort_by_key(|&item| values[item]);
    let mut seated: Vec<Option<usize>> = vec![None; values.len()];
    let (mut is_taken, mut spare, mut next) = (vec![false; values.len()], Vec::new(), 0);
    for seat in (0..values.len()).filter(|&seat| is_rest[seat]) {
        while next <= seat.saturating_sub(1) / 2 || spare.is_empty() {
            spare.push(next);
            next += 1;
        }
        // Where many tie, the hardest spare one may be no rest at all.
        let before = values[sorted[seat.saturating_sub(1)]];
        let easier = spare.partition_point(|&rank| values[sorted[rank]] < before);
        let rank = spare.remove(easier.saturating_sub(1));
        (seated[seat], is_taken[rank]) = (Some(sorted[rank]), true);
    }
    let mut rising = sorted.iter().zip(is_taken).filter(|(_, is_taken)| !is_taken).map(|(&item, _)| item);
    seated.into_iter().filter_map(|item| item.or_else(|| rising.next())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arranged(values: &[i64], every: usize) -> Vec<i64> {
        let is_rest: Vec<bool> = (1..=values.len()).map(|number| number % every == 0).collect();
        arrange(values, &is_rest).into_iter().map(|item| values[item]).collect()
    }

    #[test]
    fn rests_are_easier_and_the_others_rise() {
        assert_eq!(arranged(&[10, 9, 8, 7, 6, 5, 4, 3, 2, 1], 5), [1, 3, 4, 6, 2, 7, 8, 9, 10, 5]);
        assert_eq!(arranged(&[1, 2, 3, 4, 5, 6], 2), [4, 1, 5, 2, 6, 3]);
        assert_eq!(arranged(&[5, 5, 5, 5, 1], 5), [5, 5, 5, 5, 1]);
        assert_eq!(arrange(&[2, 1, 2, 1], &[false; 4]), [1, 3, 0, 2]);
        assert_eq!(arrange(&[2, 1], &[true; 2]), [1, 0]);
    }
}
