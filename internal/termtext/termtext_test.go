package termtext

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"
)

func TestControlsAreSpelledOut(t *testing.T) {
	for _, k := range []struct{ text, line, block string }{
		{text: `C:\é "名" 👩‍🚀 �`, line: `C:\é "名" 👩‍🚀 �`, block: `C:\é "名" 👩‍🚀 �`},
		{text: "\x1b]0;a\a\rb\x7f", line: `\x1b]0;a\a\rb\x7f`, block: `\x1b]0;a\a\rb\x7f`},
		{text: "\u009b\x9b\u202e\u2028", line: `\u009b\x9b\u202e\u2028`, block: `\u009b\x9b\u202e\u2028`},
		{text: "a\nb\r\n\tc", line: `a\nb\r\n\tc`, block: "a\n  b\n  \tc"},
	} {
		if got := Line(k.text); got != k.line {
			t.Errorf("Line(%q) = %q, want %q", k.text, got, k.line)
		}
		if got := Block(k.text); got != k.block {
			t.Errorf("Block(%q) = %q, want %q", k.text, got, k.block)
		}
	}
}

func TestErrorsKeepTheirCause(t *testing.T) {
	cause := fmt.Errorf("a\nb:1: %w\na\nb:2: \x1b", fs.ErrNotExist)
	for want, err := range map[string]error{
		`a\nb:1: file does not exist\na\nb:2: \x1b`:           Error(cause),
		`a\nb:1: file does not exist` + "\n" + `a\nb:2: \x1b`: BlockError(cause, "a\nb"),
	} {
		if err.Error() != want || !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
	if Error(nil) != nil || BlockError(nil) != nil {
		t.Error("nil became an error")
	}
}
