//! The functions that `miti sql` adds to SQLite's.

use crate::sandbox::Sandbox;

#[track_caller]
fn assert_values(sandbox: &Sandbox, cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        let rows = sandbox.typing("sql --json", &format!("SELECT {expression} AS a")).exits(0).json();
        assert_eq!(rows[0]["a"].to_string(), *expected, "{expression}");
    }
}

#[test]
fn the_mathematical_functions_are_sqlites() {
    let cases = [
        ("sqrt(' 16 ')", "4.0"),
        ("pow(2, 10) + mod(-7, 4)", "1021.0"),
        ("log(1000) + log(2, 8) + log2(4) + ln(exp(1))", "9.0"),
        ("degrees(atan2(1, 0)) + cos(pi())", "89.0"),
        ("ceil(1.2)", "2.0"),
        ("floor(9007199254740993)", "9007199254740993"),
        ("coalesce(ln(0), sqrt(-1), log(1, 5), mod(1, 0), sin('inf'), ceil(NULL), pow(2, x'31'))", "null"),
    ];
    assert_values(&Sandbox::new(), &cases);
}

#[test]
fn the_median_passes_over_null_and_slides_with_a_window() {
    let sandbox = Sandbox::new();
    let numbers = "FROM json_each('[9, 1, null, 4, 2]')";
    assert_eq!(sandbox.rows(&format!("SELECT median(value) {numbers}")), ["3.0"]);
    assert_eq!(sandbox.rows(&format!("SELECT median(value) IS NULL {numbers} WHERE 0")), ["1"]);
    let sliding = format!("SELECT median(value) OVER (ORDER BY key ROWS 2 PRECEDING) {numbers}");
    assert_eq!(sandbox.rows(&sliding), ["9.0", "5.0", "5.0", "2.5", "3.0"]);
    sandbox.refuses("sql 'SELECT median(word) FROM idioms'", "only numbers");
}

#[test]
fn text_functions_leave_what_is_not_chinese() {
    let sandbox = Sandbox::new();
    let cases = [
        ("pinyin('一丘之貉')", "\"yī qiū zhī hé\""),
        ("pinyin('用SQL查3次，畫蛇添足!')", "\"yòng SQL chá 3 cì，huà shé tiān zú!\""),
        ("length(pinyin(printf('%.100c', '马')))", "299"),
        ("simplified('扭轉乾坤, ok? 外強中乾')", "\"扭转乾坤, ok? 外强中干\""),
        ("pinyin('') || simplified(12)", "\"12\""),
        ("'一心一意' REGEXP '^一.一.$'", "1"),
        ("12 REGEXP '^2'", "0"),
        ("coalesce(pinyin(NULL), simplified(NULL), NULL REGEXP 'a', 'a' REGEXP NULL)", "null"),
    ];
    assert_values(&sandbox, &cases);
    sandbox.refuses("sql \"SELECT 'a' REGEXP '('\"", "is not a regular expression: unclosed group");
}

#[test]
fn no_index_can_come_to_need_a_function_of_mitis() {
    Sandbox::new().refuses("sql --write 'CREATE INDEX mine ON idiom (pinyin(word))'", "unsafe use of pinyin");
}
