package spirv_test

import (
	"bytes"
	"os/exec"
	"testing"

	"github.com/scoria/scoria/internal/spirv"
)

// through passes a module through a tool.
func through(t *testing.T, module []byte, tool string, args ...string) []byte {
	t.Helper()
	var log bytes.Buffer
	cmd := exec.Command(tool, append(args, "-")...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(module), &log
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", tool, err, &log)
	}
	return output
}

var guardedPrograms = map[string][2]string{
	"all kinds of access": {"comp", kernel},
	"loops": {"comp", `buffer B { uint n; uint a[]; };
		void main() {
			uint i = 0, sum = 0;
			while (a[i] != 0) { sum += a[i + 1]; i += a[i + 2]; }
			do { sum += a[sum]; } while (sum < 9);
			for (i = 0; i < n; i += a[i]) { if (a[i] > 3 && a[i + 1] > 4) continue; a[i]++; }
			n = sum;
		}`},
	"nested arrays": {"comp", `struct S { mat4 m; vec3 v[3]; }; buffer B { S s[]; } b[2]; uniform U { vec4 table[4]; };
		void main() {
			uint i = gl_GlobalInvocationID.x;
			b[i].s[i] = b[0].s[i + 1];
			b[1].s[i].v[i][i] = modf(table[i].x, b[0].s[i].m[i][i]);
		}`},
	"wide and narrow numbers": {"comp", `#extension GL_EXT_shader_16bit_storage : require
		#extension GL_EXT_shader_8bit_storage : require
		#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
		buffer A { float16_t a[]; }; buffer B { uint8_t b[]; }; buffer C { uint64_t c[]; };
		void main() { a[uint(c[1])] = float16_t(float(a[uint(b[2])]) + 1); }`},
	"images": {"frag", `layout(location = 0) out vec4 color; layout(location = 0) flat in ivec3 p;
		layout(rgba8) uniform imageCube cube; layout(rgba8) uniform imageCubeArray cubes; layout(rgba8) uniform image3D volume;
		uniform sampler2DMS samples; uniform sampler2DArray layers; uniform texture2D picture; uniform sampler how;
		buffer B { vec2 uv[]; };
		void main() {
			imageStore(cube, p, imageLoad(cubes, p) + imageLoad(volume, p));
			color = texelFetch(samples, p.xy, p.z) + texelFetchOffset(layers, p, p.z, ivec2(1)) + texture(sampler2D(picture, how), uv[p.x]);
			color += texelFetch(sampler2D(picture, how), ivec2(uv[p.y]), 0);
		}`},
}

// The optimiser moves accesses into loops' headers, and brings in phis.
func TestGuardedModulesAreValid(t *testing.T) {
	skipSweep(t)
	for name, program := range guardedPrograms {
		t.Run(name, func(t *testing.T) {
			for _, target := range []string{"vulkan1.0", "vulkan1.3"} {
				plain := compile(t, program[0], target, program[1])
				for _, module := range [][]byte{plain, through(t, plain, "spirv-opt", "-O", "-o", "-")} {
					m, err := reflect(module)
					if err != nil {
						t.Fatal(err)
					}
					linkage := spirv.Linkage{GuardBuffers: true, GuardImages: true}
					for i := range m.Resources {
						linkage.Bindings = append(linkage.Bindings, i)
					}
					code, err := m.Link(linkage)
					if err != nil {
						t.Fatal(err)
					}
					through(t, spirv.Bytes(code), "spirv-val", "--target-env", "vulkan1.3", "--scalar-block-layout")
				}
			}
		})
	}
}
