//! Reading and showing numbers.

use bayes_tutor::number::{
    BareNumberAs, Probability, Ratio, ReadError, read_count, read_number, read_probability,
    read_signed_number, show,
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
    let in_field = |text| read_probability(text, BareNumberAs::Percent).unwrap().value;
    assert_eq!((in_field("80"), in_field("0.8"), in_field("4/5")), (p("80%"), p("0.8%"), p("80%")));
    let error = read_probability("80", BareNumberAs::Decimal).unwrap_err();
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
        ("(1/2", Brackets),
        ("0.25^0.5", Root),
        ("1/2 = 60%", Unequal),
        ("2^999999999", TooLong),
        ("9^9^9^9", TooLong),
        (&format!("{:0300}", 1), TooLong),
        ("5 percnt", NotANumber),
        ("1 in 5 millon", NotANumber),
        ("5% less", NotANumber),
        ("5% or 6%", NotANumber),
        ("%", NotANumber),
        ("1e-999999", TooLong),
        ("1e99999999999999999999", TooLong),
        ("1e-9223372036854775808", TooLong),
        (&long, TooLong),
        ("", Empty),
        (" ", Empty),
    ];
    for (text, cause) in cases {
        assert_eq!(read_probability(text, BareNumberAs::Decimal), Err(cause), "{text}");
    }
    let error = read_probability("1 in 1.000", BareNumberAs::Decimal).unwrap_err().to_string();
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
    std::assert_matches!(read_count("1.000"), Err(ReadError::Ambiguous { .. }));
}

#[test]
fn figures_are_shown_as_on_paper() {
    assert_eq!(show::decimal(p("5/8").ratio(), 2).to_string(), "≈0.63");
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
        assert_eq!(show::percent(&p(value)).to_string(), shown);
    }
    assert_eq!(
        [p("5%"), p("12/29"), p("0"), p("1")].map(|it| show::odds(&it).to_string()),
        ["1:19", "12:17", "0:1", "1:0"]
    );
    assert_eq!(
        [1.0751e-4, 2.5e-120, 0.0].map(|it| show::p_value(it).to_string()),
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
        let read = p(&shown.text);
        prop_assert_eq!(read.ratio(), &shown.value);
        prop_assert_eq!(read == probability, shown.is_exact(), "{}", shown);
        prop_assert_eq!((read.is_zero(), read.is_one()), (probability.is_zero(), probability.is_one()));
        prop_assert!((read.to_f64() - probability.to_f64()).abs() <= probability.to_f64() * 0.051);
    }

    #[test]
    fn any_text_is_refused_with_a_cause_or_gives_a_number_that_can_be_written_again(
        text in "([0-9]{1,4}|[.,_ %/:e~()^*+=-]| in | to | of |million|half|⅔|²|\\PC){0,10}"
    ) {
        let again = |number: Ratio| (read_number(&show::literal_number(&number)), Ok(number));
        let readings = [
            read_probability(&text, BareNumberAs::Percent).map(|it| it.value.ratio().clone()),
            read_count(&text).map(|it| it.get().into()),
            read_number(&text),
        ];
        for reading in readings {
            match reading.map(again) {
                Ok((reread, number)) => prop_assert_eq!(reread, number),
                Err(error) => prop_assert!(error.to_string().split(' ').count() > 3),
            }
        }
    }

    #[test]
    fn arithmetic_is_exact((text, value) in any_sum()) {
        prop_assume!(text.len() < 250);
        match value {
            Some(value) if value < Ratio::ZERO => prop_assert_eq!(read_number(&text), Err(ReadError::Negative)),
            value => prop_assert_eq!(read_number(&text), value.ok_or(ReadError::OverZero)),
        }
    }
}

/// A sum with all its brackets, and its value unless it divides by zero.
fn any_sum() -> impl Strategy<Value = (String, Option<Ratio>)> {
    let numeral = (0..500u32, 0..3usize).prop_map(|(digits, form)| {
        let hundredths = Some(Ratio::from(digits) / Ratio::from(100u8));
        match form {
            0 => (digits.to_string(), Some(digits.into())),
            1 => (format!("{digits}%"), hundredths),
            _ => (format!("{}.{:02}", digits / 100, digits % 100), hundredths),
        }
    });
    numeral.prop_recursive(3, 8, 2, |part| {
        (part.clone(), prop::sample::select(vec!['+', '-', '*', '×', '/']), part).prop_map(
            |(left, sign, right)| {
                let value = left.1.zip(right.1).and_then(|(a, b)| match sign {
                    '+' => Some(a + b),
                    '-' => Some(a - b),
                    '/' => (!b.is_zero()).then(|| a / b),
                    _ => Some(a * b),
                });
                (format!("({}){sign}({})", left.0, right.0), value)
            },
        )
    })
}

#[test]
fn arithmetic_words_and_trimmings_are_read_as_people_mean_them() {
    let cases: [(&str, &[&str]); 14] = [
        ("8/107", &["8/(8+99)", "0.8*0.01/0.107", "0.8%/10.7%", "=8/107", "8/107 ≈ 7.5%"]),
        (
            "8/107",
            &["[8] out of [8] + (99)", "8 out of 8+99", "8 people out of 107", "P(a|b) = 8/107"],
        ),
        ("8/107", &["(.8)(.01)/((.8)(.01)+(.1)(.99))", "8 over 107", "8÷107.", "8/107=.0747"]),
        ("1/125", &["80% × 1%", "80% of 1%", "0.8 x 0.01", "0,8·0,01"]),
        ("19/20", &["1 - 0.05", "100% − 5%", "1 - 1 in 20", "ninety-five percent", "19 to 1 on"]),
        ("1/8", &["0.5^3", "0.5**3", "½³", "an eighth", "7 to 1 against"]),
        ("1/100000", &["10^-5", "10⁻⁵", "10^(-5)", "1 in 100k", "1 in 10^5"]),
        ("1/5000", &["2 × 10^-4", "1 in 5×10^3", "20 per 100,000", "1 in every 5000"]),
        ("88/1313", &["88 of every 1,313", "88 of the 1313"]),
        ("1/1000000", &["one in a million", "1 per million", "One-in-a-million"]),
        ("2/3", &["66 2/3%", "66⅔%", "⅔", "two thirds", "two-thirds", "2 in 3 people"]),
        ("1/2", &["half", "a half", "one half", "50 per cent", "50% chance", "50.%"]),
        ("3/40", &["about 7.5%", "approx. 7.5%", "7.5%?", "7 1/2 %", "seven and a half percent"]),
        ("117/500", &["%23.4", "% 23,4"]),
    ];
    for (value, text) in
        cases.iter().flat_map(|(value, texts)| texts.iter().map(move |it| (value, it)))
    {
        for bare in [BareNumberAs::Decimal, BareNumberAs::Percent] {
            let read = read_probability(text, bare).map(|it| show::exact(it.value.ratio()));
            assert_eq!(read.as_deref(), Ok(*value), "{text}");
        }
    }
    for text in ["10% of 990", "990/10", "99 people", "990 * 0.1", "1/10 of 990", "ninety nine"] {
        assert_eq!(read_count(text).map(|it| it.get()), Ok(99), "{text}");
    }
    for text in ["4 times", "4x", "4×", "0.8/0.2", "4:1", "4 times more likely"] {
        assert_eq!(read_number(text), Ok(4.into()), "{text}");
    }
    let in_field = |text| read_probability(text, BareNumberAs::Percent).map(|it| it.value);
    assert_eq!([in_field("8/107*100"), in_field("100 - 5")], [Ok(p("8/107")), Ok(p("95%"))]);
    assert_eq!(in_field("107/8"), Err(ReadError::AboveOne));
}

#[test]
fn a_leading_minus_belongs_to_the_first_term_alone() {
    let read = |text| read_signed_number(text).map(|it| it.to_f64().value());
    let cases = [
        ("-1 + 0.5", -0.5),
        ("−10 - 5", -15.0),
        ("-1 + 3", 2.0),
        ("-1/4", -0.25),
        ("-1 in 4", -0.25),
        ("-1 1/2", -1.5),
        ("-50%", -0.5),
        ("+2", 2.0),
    ];
    for (text, wanted) in cases {
        assert_eq!(read(text), Ok(wanted), "{text}");
    }
    // This is how people write a range.
    assert_eq!(read("1-3"), Err(ReadError::Negative));
}
