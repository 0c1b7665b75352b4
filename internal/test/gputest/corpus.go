package gputest

import (
	"os"
	"testing"
)

// Corpus returns the folder of reference models, or skips the test, since they are not part of the project.
func Corpus(t testing.TB) string {
	t.Helper()
	folder := os.Getenv("SCORIA_CORPUS")
	if folder == "" {
		t.Skip("set SCORIA_CORPUS to the folder of real models that holds expected.json")
	}
	return folder
}
