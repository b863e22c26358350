//! Reading and showing numbers.

use bayes_tutor::number::{
    Bare, Probability, ReadError, Size, divide, read_count, read_number, read_probability, show,
};
use proptest::prelude::*;

use crate::support::{p, seeded};

#[test]
fn every_usual_way_to_write_a_probability_is_read_exactly() {
    let cases: [(&str, &[&str]); 7] = [
        (
            "4/5",
            &[
                "0.8",
                ".8",
                "0,8",
                "80%",
                "80 %",
                "80 percent",
                "8e-1",
                "4/5",
                "4 / 5",
                "８０％",
                "+0.80",
            ],
        ),
        ("1/200", &["0,5%", "0.5 %", "5‰"]),
        (
            "1/1000",
            &[
                "1 in 1000",
                "1 in 1,000",
                "1 in 1 000",
                "1 IN 1_000",
                "1 out of 1000",
                "1 of 1000",
                "1/1,000",
                "1 in 1'000",
                "0,001",
            ],
        ),
        ("1/100", &["1:99", "1 to 99"]),
        ("3/40", &["~7.5%", "≈7.5%", "  7.5%  ", "7.5\u{a0}%", "7.5\u{2009}%", "≈ 7,5 %"]),
        ("1/1000000", &["1 in a million", "1 in 1.000.000", "1e-6", "1 in 10,00,000"]),
        ("2/5", &["1 in 2.5", "1 in 2,5"]),
    ];
    for (value, spellings) in cases {
        for text in spellings {
            assert_eq!(show::exact(p(text).ratio()), value, "{text}");
        }
    }
}

#[test]
fn a_bare_number_is_a_percentage_only_in_a_field() {
    let in_field = |text| read_probability(text, Bare::Percent).unwrap().value;
    assert_eq!((in_field("80"), in_field("0.8"), in_field("4/5")), (p("80%"), p("0.8%"), p("80%")));
    let error = read_probability("80", Bare::Decimal).unwrap_err();
    assert!(error.to_string().ends_with("did you mean 80%?"));
}

#[test]
fn what_is_not_a_probability_is_refused_with_its_cause() {
    use ReadError::*;
    let long = "1".repeat(31);
    let cases = [
        ("120%", AboveOne),
        ("3 in 2", AboveOne),
        ("-5%", Negative),
        ("−5%", Negative),
        ("1/-5", Negative),
        ("5/0", OverZero),
        ("0:0", OverZero),
        ("NaN", NotANumber),
        ("inf", NotANumber),
        ("1 2%", NotANumber),
        ("1/2/3", NotANumber),
        ("%", NotANumber),
        ("33⅓%", NotANumber),
        ("1e-999999", TooLong),
        ("1e99999999999999999999", TooLong),
        ("1e-9223372036854775808", TooLong),
        (&long, TooLong),
        ("", Empty),
        (" ", Empty),
    ];
    for (text, cause) in cases {
        assert_eq!(read_probability(text, Bare::Decimal), Err(cause), "{text}");
    }
    let error = read_probability("1 in 1.000", Bare::Decimal).unwrap_err().to_string();
    assert_eq!(error, "1.000 is ambiguous: write 1000 or 1, whichever you mean");
}

#[test]
fn counts_are_whole_and_within_the_limit() {
    for text in ["1000", "1,000", "1 000", "1_000", "1e3", "1000.0", "1 thousand"] {
        assert_eq!(read_count(text).unwrap().get(), 1000, "{text}");
    }
    for text in ["10%", "1.5", "1/2"] {
        assert_eq!(read_count(text), Err(ReadError::NotWhole));
    }
    assert_eq!(read_count("1000000000001"), Err(ReadError::TooLarge));
    assert!(matches!(read_count("1.000"), Err(ReadError::Ambiguous(_))));
}

#[test]
fn figures_are_shown_as_on_paper() {
    assert_eq!(show::decimal(p("5/8").ratio(), 2), "≈0.63");
    let cases = [
        ("0", "0%"),
        ("1", "100%"),
        ("4/5", "80%"),
        ("8/107", "≈7.5%"),
        ("12.25%", "12.25%"),
        ("2/893", "≈0.22%"),
        ("891/893", "≈99.78%"),
        ("1/40000", "1 in 40,000"),
        ("2/3335", "2 in 3,335"),
        ("8/1000007", "≈1 in 125,000"),
        ("99.9999%", "99.9999%"),
        ("0.999999999999", ">99.9999%"),
        ("3e-25", "≈1 in 3.33×10^24"),
    ];
    for (value, shown) in cases {
        assert_eq!(show::percent(&p(value)), shown);
    }
    assert_eq!(
        [p("5%"), p("12/29"), p("0"), p("1")].map(|it| show::odds(&it)),
        ["1:19", "12:17", "0:1", "1:0"]
    );
    assert_eq!(
        [1.0751e-4, 2.5e-120, 0.0].map(show::p_value),
        ["≈0.00010751", "≈2.5×10^-120", "<10^-300"]
    );
}

fn any_probability() -> impl Strategy<Value = Probability> {
    (any::<u64>(), any::<u64>(), 0..64u32, 0..64u32)
        .prop_map(|(pro, con, a, b)| (u128::from(pro >> a), u128::from(con >> b)))
        .prop_filter_map("no cases", |(pro, con)| Probability::of(pro, pro + con))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_literal_reads_back_exactly(probability in any_probability()) {
        prop_assert_eq!(p(&show::literal(&probability)), probability);
    }

    #[test]
    fn what_is_shown_is_marked_exactly_when_it_is_rounded(probability in any_probability()) {
        let shown = show::percent(&probability);
        prop_assume!(!shown.contains(['>', '^']));
        let read = p(&shown);
        prop_assert_eq!(read == probability, !shown.starts_with('≈'), "{}", shown);
        prop_assert_eq!((read.is_zero(), read.is_one()), (probability.is_zero(), probability.is_one()));
        prop_assert!((read.to_f64() - probability.to_f64()).abs() <= probability.to_f64() * 0.051);
    }

    #[test]
    fn any_text_gives_a_number_in_range_or_a_cause(text in "([0-9]{1,4}|[.,_ %/:e~-]| in | to |million|\\PC){0,8}") {
        let probability = read_probability(&text, Bare::Percent).map(|it| show::literal(&it.value));
        let number = read_number(&text, Size::Large).map(|it| show::number(&it));
        for result in [probability, number, read_count(&text).map(|it| show::whole(it.get()))] {
            prop_assert!(!result.unwrap_or_else(|error| error.to_string()).is_empty());
        }
        if let Ok(count) = read_count(&text) {
            prop_assert_eq!(read_number(&text, Size::Large).ok(), divide(count.get(), 1u8));
        }
    }
}
