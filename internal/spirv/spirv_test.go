package spirv_test

import (
	"bytes"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/scoria/scoria/internal/spirv"
)

func compile(t testing.TB, stage, target, source string) []byte {
	t.Helper()
	output := filepath.Join(t.TempDir(), "a.spv")
	cmd := exec.Command("glslangValidator", "--stdin", "-S", stage, "--target-env", target, "--auto-map-bindings", "-o", output)
	cmd.Stdin = bytes.NewBufferString("#version 460\n" + source)
	if log, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	data, err := os.ReadFile(output)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func reflect(data []byte) (*spirv.Module, error) {
	code, err := spirv.Words(data)
	if err != nil {
		return nil, err
	}
	return spirv.Reflect(code)
}

func link(m *spirv.Module, push bool) ([]uint32, error) {
	linkage := spirv.Linkage{RangeOffset: 64, UnreadOutputs: []int{1}, GuardBuffers: !push, GuardImages: !push}
	for i, r := range m.Resources {
		if r.Kind == spirv.PushBlock && push {
			i = -1
		}
		linkage.Bindings = append(linkage.Bindings, i)
	}
	return m.Link(linkage)
}

const kernel = `layout(local_size_x = 8, local_size_y = 2) in;
	buffer A { uint a[]; } onlyRead; buffer B { uint b[]; } stored; buffer C { uint c; } added; buffer D { float d; } outArgument;
	buffer E { uint e[]; } measured; buffer F { uint f; } unused; buffer G { uint g; } asIndex;
	layout(r32ui) uniform uimage2D loaded; layout(r32ui) uniform uimage2D painted[2]; layout(r32ui) uniform uimage2D counted;
	uniform texture2D viaFunction; uniform sampler how;
	layout(push_constant) uniform P { float scale; } values;
	shared vec4 tile[10];
	vec4 look(texture2D t, sampler s) { return textureLod(sampler2D(t, s), vec2(0), 0); }
	void main() {
		uint local[4]; local[asIndex.g] = onlyRead.a[gl_GlobalInvocationID.x];
		stored.b[asIndex.g] = local[0] + measured.e.length() + gl_WorkGroupID.y + gl_NumWorkGroups.z;
		atomicMax(added.c, imageLoad(loaded, ivec2(0)).x);
		modf(values.scale, outArgument.d);
		imageStore(painted[1], ivec2(gl_GlobalInvocationID.xy), uvec4(0));
		imageAtomicAdd(counted, ivec2(0), 1);
		tile[0] = look(viaFunction, how);
	}`

var targets = []string{"vulkan1.0", "vulkan1.2", "vulkan1.3"}

func TestWritesComeFromTheCode(t *testing.T) {
	want := map[string]bool{
		"onlyRead": false, "stored": true, "added": true, "outArgument": true, "measured": false, "asIndex": false,
		"loaded": false, "painted": true, "counted": true, "viaFunction": false, "how": false, "values": false,
	}
	for _, target := range targets {
		m, err := reflect(compile(t, "comp", target, kernel))
		if err != nil {
			t.Fatal(err)
		}
		got := map[string]bool{}
		for _, r := range m.Resources {
			got[r.Name] = r.Written
			if r.Name == "how" && (len(r.Textures) != 1 || m.Resources[r.Textures[0]].Name != "viaFunction") {
				t.Errorf("%s: the sampler is used with %v", target, r.Textures)
			}
		}
		if !maps.Equal(got, want) || m.GroupSize != [3]int{8, 2, 1} || m.SharedBytes != 160 || m.Cooperative {
			t.Errorf("%s: got %v, a group of %v and %d shared bytes", target, got, m.GroupSize, m.SharedBytes)
		}
	}
}

var programs = [][2]string{
	{"comp", kernel},
	{"comp", `void main() { barrier(); }`},
	{"comp", `layout(push_constant) uniform Unused { mat4 m; }; void main() {}`},
	{"vert", `layout(location = 0) in vec4 unread; layout(location = 1) flat out ivec4 dropped[2];
		layout(push_constant) uniform P { mat4 m; }; void main() { gl_Position = m[0]; dropped[1].y = 1; }`},
	{"frag", `layout(location = 0) out vec4 kept; layout(location = 1) out float dropped; void main() { kept = vec4(1); dropped = gl_FragDepth = 1; }`},
}

// skipSweep is gputest.Slow, without linking the engine into these tests.
func skipSweep(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("this starts the compiler and the validator many times; make test-full runs it")
	}
}

func TestLinkedModulesAreValid(t *testing.T) {
	skipSweep(t)
	for _, target := range targets {
		for _, program := range programs {
			m, err := reflect(compile(t, program[0], target, program[1]))
			if err != nil {
				t.Fatal(err)
			}
			for _, push := range []bool{true, false} {
				code, err := link(m, push)
				if err != nil {
					t.Fatal(err)
				}
				validator := exec.Command("spirv-val", "--target-env", "vulkan1.3", "--scalar-block-layout", "-")
				validator.Stdin = bytes.NewReader(spirv.Bytes(code))
				if log, err := validator.CombinedOutput(); err != nil {
					t.Errorf("%s, pushing %v: %s\n%s", target, push, log, program[1])
				}
			}
		}
	}
}

// FuzzReflect looks for panics and hangs; an error is a fine answer.
func FuzzReflect(f *testing.F) {
	for _, program := range programs {
		f.Add(compile(f, program[0], "vulkan1.2", program[1]))
	}
	f.Fuzz(func(_ *testing.T, data []byte) {
		if m, err := reflect(data); err == nil {
			_, _ = link(m, true)
			_, _ = link(m, false)
			for _, name := range m.Constants {
				_, _ = m.Specialize(name, 1)
			}
		}
	})
}
