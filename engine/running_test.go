package engine

import (
	"os"
	"testing"
	"time"

	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestTheVariableDecidesWhetherToPost(t *testing.T) {
	for value, want := range map[string]bool{"1": true, "on": true, "0": false, "off": false, "OFF": false, "false": false} {
		t.Setenv("SCORIA_TOP", value)
		if got := Must(wantsNotice(&Config{Top: !want}, ""))(t); got != want {
			t.Errorf("with %s, posting is %v", value, got)
		}
	}
	t.Setenv("SCORIA_TOP", "maybe")
	WantError(t, Err(New(Config{Headless: true})), `SCORIA_TOP is "maybe"`)
}

func TestAProgramIsSeenAgainAfterALongPause(t *testing.T) {
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	n := newNotice()
	defer n.remove()
	n.written = time.Now().Add(-time.Hour)
	Check(t, os.Chtimes(n.file.Name(), n.written, n.written))
	Must(Running())(t)
	n.post(&Profile{Program: "paused"})
	if all := Must(Running())(t); len(all) != 1 || all[0].Program != "paused" {
		t.Errorf("got %+v", all)
	}
}
