package glsl

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/scoria/scoria/internal/spirv"
)

// compileTimeout ends a compiler that hangs.
const compileTimeout = time.Minute

// ErrNoCompiler reports that no GLSL compiler is on PATH.
var ErrNoCompiler = errors.New("no GLSL compiler is on PATH; install glslang (Debian and Ubuntu: glslang-tools) or glslc")

// Compilers returns the paths of the GLSL compilers on PATH, the preferred one first.
func Compilers() []string {
	var found []string
	for _, name := range []string{"glslang", "glslangValidator", "glslc"} {
		if program, err := exec.LookPath(name); err == nil {
			found = append(found, program)
		}
	}
	return found
}

// Stage returns "vert", "frag" or "comp" for a name such as a.vert or a.vert.glsl, or else "".
func Stage(name string) string {
	switch ext := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".glsl")); ext {
	case ".vert", ".frag", ".comp":
		return ext[1:]
	}
	return ""
}

// Compile returns the unit's stamped SPIR-V, or an error with a file:line: message for each problem.
func (u *Unit) Compile() ([]uint32, error) {
	name := u.Files[0].Name
	compilers := Compilers()
	if len(compilers) == 0 {
		return nil, ErrNoCompiler
	}
	dir, err := os.MkdirTemp("", "scoria-glsl")
	if err != nil {
		return nil, fmt.Errorf("compiling %s: %w", name, err)
	}
	defer os.RemoveAll(dir)
	output := filepath.Join(dir, "out.spv")

	// Bindings are assigned so that users can leave them out; the pipeline renumbers them.
	args := []string{"--stdin", "-S", Stage(name), "--target-env", "vulkan1.2", "--auto-map-bindings", "-o", output}
	if strings.HasPrefix(filepath.Base(compilers[0]), "glslc") {
		args = []string{"-fshader-stage=" + Stage(name), "--target-env=vulkan1.2", "-fauto-bind-uniforms", "-o", output, "-"}
	}
	ctx, cancel := context.WithTimeout(context.Background(), compileTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, compilers[0], args...)
	cmd.Stdin = strings.NewReader(u.Text)
	if log, err := cmd.CombinedOutput(); err != nil {
		return nil, u.diagnose(string(log), err)
	}
	data, err := os.ReadFile(output)
	if err != nil {
		return nil, fmt.Errorf("compiling %s: %w", name, err)
	}
	code, err := spirv.Words(data)
	if err != nil {
		return nil, fmt.Errorf("compiling %s: %w", name, err)
	}
	return u.stamp(code), nil
}

// diagnostic matches glslang's "ERROR: 0:12: text" and glslc's "0:12: error: text".
var diagnostic = regexp.MustCompile(`(?m)^(?:ERROR: (?:(\d+):(\d+): )?|(?:(\d+):(\d+)|\S+): error: )(?:'' : |'#error' : )?(.*?)\s*$`)

func (u *Unit) diagnose(log string, failure error) error {
	var errs []error
	for _, m := range diagnostic.FindAllStringSubmatch(log, -1) {
		message := strings.TrimSpace(m[5])
		if strings.Contains(message, "compilation terminated") || strings.Contains(message, "compilation errors") ||
			errs != nil && strings.HasPrefix(message, "Linking ") { // which only follow from the others
			continue
		}
		file, _ := strconv.Atoi(m[1] + m[3])
		line, _ := strconv.Atoi(m[2] + m[4])
		errs = append(errs, fmt.Errorf("%s:%d: %s", u.Files[min(file, len(u.Files)-1)].Name, max(line, 1), message))
	}
	if errs == nil {
		return fmt.Errorf("%s:1: the compiler failed (%w): %s", u.Files[0].Name, failure, strings.TrimSpace(log))
	}
	return errors.Join(errs...)
}
