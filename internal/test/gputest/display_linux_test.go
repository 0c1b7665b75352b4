package gputest

import (
	"bufio"
	"os/exec"
	"testing"
)

func TestAProgramThatMissesSIGTERMEndsWithItsTest(t *testing.T) {
	Slow(t)
	cmd := exec.Command("sh", "-c", "trap '' TERM; echo ready; exec sleep 60")
	t.Run("running", func(t *testing.T) {
		out := Must(cmd.StdoutPipe())(t)
		Start(t, cmd)
		Must(bufio.NewReader(out).ReadString('\n'))(t)
	})
	if got := cmd.ProcessState.String(); got != "signal: killed" {
		t.Errorf("the program ended with %q", got)
	}
}
