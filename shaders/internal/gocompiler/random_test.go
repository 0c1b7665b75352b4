package gocompiler_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders/internal/gocompiler/internal/randomgo"
	"github.com/scoria/scoria/shaders/internal/ir"
)

var (
	randomCount = flag.Int("programs", 0, "how many random programs to try, in place of 6, or 60 in a full run")
	randomFirst = flag.Int("first-program", 0, "the seed of the first")
	randomKeep  = flag.String("keep-programs", "", "a folder in which to leave their source, and the binary that runs them")
)

// TestRandomProgramsAgreeWithGo builds its kernels into a program as it would ship, and runs that with an empty environment.
func TestRandomProgramsAgreeWithGo(t *testing.T) {
	Slow(t)
	t.Parallel()
	const head = randomgo.Prelude
	count := cmp.Or(*randomCount, 6)
	if Full() {
		count = cmp.Or(*randomCount, 60)
	}
	var kernels, table strings.Builder
	for seed := *randomFirst; seed < *randomFirst+count; seed++ {
		kernel := randomgo.Kernel(seed)
		kernels.WriteString(kernel)
		fmt.Fprintf(&table, "%d: Kernel%[1]d,\n", seed)
		target := spirv.Target{Operands: seed%2 == 1, Loops: spirv.LoopPolicy(seed % 3), NoInt64: seed%5 == 0}
		code, err := compileText(head+kernel, fmt.Sprint("Kernel", seed), ir.Compute, target)
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, head+kernel)
		}
		validate(t, code)
	}
	dir := Must(filepath.Abs(cmp.Or(*randomKeep, t.TempDir())))(t)
	file, overlay, binary := filepath.Join(dir, "kernels.go"), filepath.Join(dir, "overlay.json"), filepath.Join(dir, "random")
	Check(t, os.WriteFile(file, fmt.Appendf(nil, "%s%svar kernels = map[int]func(sl.Thread, Data){\n%s}\n", head, &kernels, &table), 0o644))
	replace := map[string]map[string]string{"Replace": {Must(filepath.Abs("testdata/random/kernels.go"))(t): file}}
	Check(t, os.WriteFile(overlay, Must(json.Marshal(replace))(t), 0o644))
	if out, err := exec.Command("go", "build", WithoutSourcePaths("../../.."), "-overlay", overlay, "-o", binary, "./testdata/random").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	run := exec.Command(binary)
	var out strings.Builder
	run.Dir, run.Env = t.TempDir(), DriverEnvironment()
	run.Stdout = io.MultiWriter(&out, t.Output())
	run.Stderr = run.Stdout
	if err := run.Run(); err != nil || !strings.Contains(out.String(), fmt.Sprintf("%d of %[1]d agree", count)) {
		t.Fatal(err)
	}
}
