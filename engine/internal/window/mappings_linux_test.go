package window

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var axisNames = [...]string{"leftx", "lefty", "rightx", "righty", "lefttrigger", "righttrigger"}

var binding = regexp.MustCompile(`^([-+]?)([abh]\d+)(?:\.(\d+))?(~?)`)

// control returns the actions that release and fully press what a mapping binds an axis to, as SDL defines
// the format. Both are empty if it binds nothing.
func control(mapping, axis string) (release, press string) {
	_, rest, _ := strings.Cut(mapping, ","+axis+":")
	m := binding.FindStringSubmatch(rest)
	if m == nil {
		return "", ""
	}
	half, input, hatBit, inverted := m[1], m[2], m[3], m[4] == "~"
	idle, full := "0", cmp.Or(hatBit, "1")
	if half == "-" || inverted {
		full = "-1"
	}
	if input[0] == 'a' && half == "" && strings.HasSuffix(axis, "trigger") {
		idle = map[string]string{"1": "-1", "-1": "1"}[full]
	}
	return input + "=" + idle, input + "=" + full
}

func output(t *testing.T, input string, command ...string) string {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v", command, err)
	}
	return strings.TrimSpace(string(out))
}

func TestEveryMappingRestsAndReachesItsEnds(t *testing.T) {
	source := filepath.Join(output(t, "", "go", "list", "-f", "{{.Dir}}", "github.com/go-gl/glfw/v3.3/glfw"), "glfw", "src")
	program := filepath.Join(t.TempDir(), "mappings")
	output(t, "", "cc", "-ffunction-sections", "-Wl,--gc-sections", "-I", source, "-o", program, "testdata/mappings.c")
	header, err := os.ReadFile(filepath.Join(source, "mappings.h"))
	if err != nil {
		t.Fatal(err)
	}

	type trial struct {
		line string
		axis int
		want string
	}
	var trials []trial
	var input strings.Builder
	for _, match := range regexp.MustCompile(`(?m)^"(.*)",$`).FindAllStringSubmatch(string(header), -1) {
		mapping := regexp.MustCompile(`platform:[^,]*,`).ReplaceAllString(match[1], "")
		for axis, name := range axisNames {
			release, press := control(mapping, name)
			rest := "0"
			if strings.HasSuffix(name, "trigger") {
				rest = "-1"
			}
			trials = append(trials, trial{line: mapping + "\t" + release, axis: axis, want: rest})
			if press != "" {
				trials = append(trials, trial{line: mapping + "\t" + press, axis: axis, want: "1"})
			}
		}
	}
	for _, k := range trials {
		fmt.Fprintln(&input, k.line)
	}

	checked := 0
	for i, result := range strings.Split(output(t, input.String(), program), "\n") {
		if result == "rejected" {
			continue
		}
		checked++
		if k := trials[i]; strings.Fields(result)[k.axis] != k.want {
			t.Errorf("%s\n%s is %s, want %s", k.line, axisNames[k.axis], strings.Fields(result)[k.axis], k.want)
		}
	}
	if checked < 900*len(axisNames) {
		t.Errorf("only %d of %d trials ran", checked, len(trials))
	}
}
