/**
 * What the string functions are made of. A STRING that is a VAR_IN_OUT has the length and width of its argument, and
 * its characters count from 1. Every loop has constant bounds.
 */

export function routine(header: string, body: string): [string, string] {
  return [header.split(' ')[0], `FUNCTION ${header} ${body} END_FUNCTION`]
}

export const isTextRoutine = (name: string): boolean => name.startsWith('TEXT_')

export const READS = 'VAR_IN_OUT CONSTANT s : STRING; END_VAR'

export const TEXT_ROUTINES: Record<string, string> = Object.fromEntries([
  routine(
    `TEXT_LENGTH : DINT ${READS} VAR i : DINT; END_VAR`,
    `FOR i := 1 TO UPPER_BOUND(s, 1) DO
      IF s[i] = 0 THEN EXIT; END_IF;
      TEXT_LENGTH := i;
    END_FOR;`,
  ),
  routine(
    `TEXT_COMPARE : DINT VAR_IN_OUT CONSTANT a, b : STRING; END_VAR VAR i, x, y : DINT; END_VAR`,
    `FOR i := 1 TO MIN(UPPER_BOUND(a, 1), UPPER_BOUND(b, 1)) + 1 DO
      IF i <= UPPER_BOUND(a, 1) THEN x := a[i]; ELSE x := 0; END_IF;
      IF i <= UPPER_BOUND(b, 1) THEN y := b[i]; ELSE y := 0; END_IF;
      TEXT_COMPARE := x - y;
      IF x <> y OR x = 0 THEN EXIT; END_IF;
    END_FOR;`,
  ),
  // Appends up to `count` characters of s, from position `first` on.
  routine(
    `TEXT_APPEND VAR_IN_OUT result : STRING; END_VAR ${READS}
      VAR_INPUT first, count : DINT; END_VAR VAR used, i : DINT; END_VAR`,
    `used := TEXT_LENGTH(result);
    FOR i := 1 TO UPPER_BOUND(s, 1) DO
      IF first < 1 OR s[i] = 0 OR used = UPPER_BOUND(result, 1) THEN EXIT; END_IF;
      IF i >= first AND i - first < count THEN used := used + 1; result[used] := s[i]; END_IF;
    END_FOR;
    IF used < UPPER_BOUND(result, 1) THEN result[used + 1] := 0; END_IF;`,
  ),
  routine(
    `TEXT_FIND : DINT VAR_IN_OUT CONSTANT s, part : STRING; END_VAR VAR size, last, i, j : DINT; END_VAR`,
    `size := TEXT_LENGTH(part);
    last := TEXT_LENGTH(s) - size + 1;
    FOR i := 1 TO UPPER_BOUND(s, 1) DO
      IF size = 0 OR i > last THEN EXIT; END_IF;
      FOR j := 1 TO UPPER_BOUND(part, 1) DO
        IF s[i + j - 1] <> part[j] THEN EXIT; END_IF;
        IF j = size THEN TEXT_FIND := i; RETURN; END_IF;
      END_FOR;
    END_FOR;`,
  ),
  routine(
    `TEXT_OF_INTEGER : STRING[21] VAR_INPUT magnitude : ULINT; negative : BOOL; END_VAR
      VAR rest : ULINT; size, i : DINT; END_VAR`,
    `rest := magnitude;
    IF negative THEN size := 1; TEXT_OF_INTEGER[1] := '-'; END_IF;
    FOR i := 1 TO 20 DO
      size := size + 1;
      rest := rest / 10;
      IF rest = 0 THEN EXIT; END_IF;
    END_FOR;
    FOR i := 0 TO 19 DO
      TEXT_OF_INTEGER[size - i] := 48 + magnitude MOD 10;
      magnitude := magnitude / 10;
      IF magnitude = 0 THEN EXIT; END_IF;
    END_FOR;`,
  ),
  // Reads blanks, a sign and digits, with a base such as 16#, and stops at anything else.
  routine(
    `TEXT_TO_INTEGER : LINT ${READS} VAR i, c, digit : DINT; base : DINT := 10; started, negative : BOOL; END_VAR`,
    `FOR i := 1 TO UPPER_BOUND(s, 1) DO
      c := s[i];
      CASE c OF 48..57: digit := c - 48; 65..70: digit := c - 55; 97..102: digit := c - 87; ELSE digit := 16; END_CASE;
      IF digit < base THEN TEXT_TO_INTEGER := TEXT_TO_INTEGER * base + digit;
      ELSIF c = 35 AND base = 10 AND (TEXT_TO_INTEGER = 2 OR TEXT_TO_INTEGER = 8 OR TEXT_TO_INTEGER = 16) THEN
        base := TEXT_TO_INTEGER; TEXT_TO_INTEGER := 0;
      ELSIF NOT started AND (c = 43 OR c = 45) THEN negative := c = 45;
      ELSIF NOT SEL(started, c = 32, c = 95) THEN EXIT;
      END_IF;
      started := started OR c <> 32;
    END_FOR;
    IF negative THEN TEXT_TO_INTEGER := -TEXT_TO_INTEGER; END_IF;`,
  ),
  // `part` is 0 before the number, 1 in its whole part, 2 in its fraction, 3 after the E and 4 in the exponent.
  routine(
    `TEXT_TO_REAL : LREAL ${READS} VAR i, c, part, scale, exponent : DINT; negative, below : BOOL; END_VAR`,
    `FOR i := 1 TO UPPER_BOUND(s, 1) DO
      c := s[i];
      IF c >= 48 AND c <= 57 AND part < 3 THEN
        TEXT_TO_REAL := TEXT_TO_REAL * 10.0 + (c - 48);
        IF part = 2 THEN scale := scale - 1; ELSE part := 1; END_IF;
      ELSIF c >= 48 AND c <= 57 THEN exponent := MIN(exponent * 10 + c - 48, 1000); part := 4;
      ELSIF c = 46 AND part < 2 THEN part := 2;
      ELSIF (c = 69 OR c = 101) AND (part = 1 OR part = 2) THEN part := 3;
      ELSIF (c = 43 OR c = 45) AND part = 0 THEN negative := c = 45; part := 1;
      ELSIF (c = 43 OR c = 45) AND part = 3 THEN below := c = 45; part := 4;
      ELSIF c <> 32 OR part > 0 THEN EXIT;
      END_IF;
    END_FOR;
    scale := scale + SEL(below, exponent, -exponent);
    IF TEXT_TO_REAL > 0.0 THEN
      IF scale < 0 THEN TEXT_TO_REAL := TEXT_TO_REAL / MATH_POWER(10.0, -scale);
      ELSE TEXT_TO_REAL := TEXT_TO_REAL * MATH_POWER(10.0, scale);
      END_IF;
    END_IF;
    IF negative THEN TEXT_TO_REAL := -TEXT_TO_REAL; END_IF;`,
  ),
  // Whether it is at most `digits` digits and then a letter that starts no exponent, with no # anywhere.
  routine(
    `TEXT_STOPS_AT_LETTER : BOOL ${READS} VAR_INPUT digits : DINT; END_VAR VAR i, c : DINT; stopped, other : BOOL; END_VAR`,
    `FOR i := 1 TO UPPER_BOUND(s, 1) DO
      c := s[i];
      IF c = 0 THEN EXIT; END_IF;
      CASE c OF
        48..57: other := other OR (i > digits AND NOT stopped);
        65..68, 70..90, 97..100, 102..122: stopped := TRUE;
      ELSE other := other OR c = 35 OR NOT stopped;
      END_CASE;
    END_FOR;
    TEXT_STOPS_AT_LETTER := stopped AND NOT other;`,
  ),
  routine(`TEXT_TO_BOOL : BOOL ${READS}`, `TEXT_TO_BOOL := s = 'TRUE' OR s = 'true' OR s = 'True' OR s = '1';`),
])
