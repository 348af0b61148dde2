//! Numbers print and round by their decimal digits, whatever binary fractions make of them.

use crate::templates::assert_prints;

#[test]
fn money_is_in_cents_whatever_sum_gave_it() {
    let cases = [
        (
            "{{ (price + tax) | money }} {{ 0.3 | money }} {{ (1.1 * 3) | money }}",
            "$0.30 $0.30 $3.30",
        ),
        ("{{ (10 / 3) | money }} {{ (19.99 * 1.075) | money }}", "$3.33 $21.49"),
        ("{{ 2.125 | money }} {{ 0.0004 | money }} {{ (0.1 * 30) | money }}", "$2.125 $0.0004 $3"),
        ("{{ 123456789.1 | money }} {{ 123456789.1 }}", "$123,456,789.10 123456789.1"),
        ("{{ 999999.99999 | money }}", "$1,000,000.00"),
    ];
    assert_prints(&cases, &["price = 0.1, tax = 0.2"]);
}

#[test]
fn halves_round_away_from_zero() {
    let cases = [
        ("{{ 1.005 | money(decimals=2) }} {{ -2.125 | money(decimals=2) }}", "$1.01 -$2.13"),
        ("{{ 2.5 | thousands(decimals=0) }} {{ 999.95 | thousands(decimals=1) }}", "3 1,000.0"),
        ("{{ 1.005 | round(precision=2) }} {{ 1250 | round(precision=-2) }}", "1.01 1300"),
        (
            "{{ 1.1 | round(method='ceil', precision=2) }} {{ 2.9 | round(method='floor') }}",
            "1.1 2",
        ),
    ];
    assert_prints(&cases, &[""]);
}

#[test]
fn noise_decides_no_sign_plural_or_remainder() {
    let cases = [
        ("{{ (0.3 - 0.1 - 0.2) | money }} {{ (-0.001) | money(decimals=2) }}", "$0 $0.00"),
        ("{{ (-0.2) | thousands(decimals=0) }} {{ 0.0000000003 | signed }}", "0 0"),
        ("{{ noisy | plural(one='coin') }} {{ 1.5 | plural(one='coin') }}", "coin coins"),
        ("{{ 0.3 // 0.1 }} {{ 0.3 % 0.1 }} {{ 0.35 % 0.1 }} {{ -7 // 2 }}", "3 0 0.05 -4"),
    ];
    assert_prints(&cases, &["noisy = 0.9999999999999999"]);
}

#[test]
fn huge_numbers_keep_their_digits() {
    let cases = [
        ("{{ whole | thousands }}", "9,007,199,254,740,993"),
        ("{{ float | money }}", "$100,000,000,000,000,000,000,000"),
    ];
    assert_prints(&cases, &["whole = 9007199254740993, float = 1e23"]);
}
