package assets_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// A gltfFile is built up one accessor at a time. Each has the buffer view of the same index.
type gltfFile struct {
	bin              []byte
	views, accessors []string
}

type gltfComponent interface {
	int8 | uint8 | int16 | uint16 | uint32 | float32
}

// addAccessor's kind is a type, with " normalized" after it if it is.
func addAccessor[T gltfComponent](f *gltfFile, kind string, numbers ...T) {
	kind, normalized := strings.CutSuffix(kind, " normalized")
	component := map[string]int{"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}[fmt.Sprintf("%T", numbers[0])]
	width := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]
	start := len(f.bin)
	f.bin, _ = binary.Append(f.bin, binary.LittleEndian, numbers)
	f.accessors = append(f.accessors, fmt.Sprintf(`{"bufferView":%d,"componentType":%d,"normalized":%t,"count":%d,"type":%q}`,
		len(f.views), component, normalized, len(numbers)/width, kind))
	f.views = append(f.views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d}`, start, len(f.bin)-start))
	f.bin = append(f.bin, make([]byte, -len(f.bin)&3)...)
}

// gltfTriangle's accessor 0 is three positions.
func gltfTriangle() *gltfFile {
	f := &gltfFile{}
	addAccessor[float32](f, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0)
	return f
}

func (f *gltfFile) text(uri, members string) string {
	return fmt.Sprintf(`{"asset":{"version":"2.0"},"buffers":[{"uri":%q,"byteLength":%d}],"bufferViews":[%s],"accessors":[%s],%s}`,
		uri, len(f.bin), strings.Join(f.views, ","), strings.Join(f.accessors, ","), members)
}

func (f *gltfFile) glb(members string) string { return packGLB(f.text("", members), f.bin) }

func packGLB(text string, bin []byte) string {
	text += "   "[:-len(text)&3]
	word := func(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	return "glTF" + word(2) + word(28+len(text)+len(bin)) + word(len(text)) + "JSON" + text + word(len(bin)) + "BIN\x00" + string(bin)
}

func loadGLB(data string, others ...string) (*assets.Model, error) {
	return assets.LoadModel(Files(append(others, "a.glb", data)...), "a.glb", assets.Limits{})
}

func (f *gltfFile) load(t *testing.T, members string, others ...string) *assets.Model {
	t.Helper()
	m := Must(loadGLB(f.glb(members), others...))(t)
	checkModelInvariants(t, m)
	return m
}

// onePrimitive is a node with a mesh of one primitive.
func onePrimitive(members string) string {
	return `"nodes":[{"mesh":0}],"meshes":[{"primitives":[{` + members + `}]}]`
}

func greyPNG(t testing.TB, width int) string {
	var data bytes.Buffer
	Check(t, png.Encode(&data, image.NewGray(image.Rect(0, 0, width, 1))))
	return data.String()
}

func wantPrinted[T any](t *testing.T, got T, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func wantNumbers(t *testing.T, got []float32, tolerance float64, want ...float32) {
	t.Helper()
	for i := range want {
		if len(got) != len(want) || !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Errorf("got %v, want %v", got, want)
			return
		}
	}
}

func wantModelBox(t *testing.T, m *assets.Model, want ...float32) {
	t.Helper()
	low, high := m.Bounds()
	wantNumbers(t, append(low[:], high[:]...), 1e-5, want...)
}

func wantModelWarnings(t *testing.T, m *assets.Model, texts ...string) {
	t.Helper()
	for i, text := range texts {
		if len(m.Warnings) != len(texts) || !strings.Contains(m.Warnings[i], text) {
			t.Fatalf("got warnings %q, want %q", m.Warnings, texts)
		}
	}
}

// checkModelInvariants holds a model to what its types' comments promise.
func checkModelInvariants(t *testing.T, m *assets.Model) {
	t.Helper()
	promise := func(kept bool, what string) {
		if !kept {
			t.Fatalf("the model has bad %s", what)
		}
	}
	// JSON refuses NaN and infinity.
	Check(t, Err(json.Marshal(m)))
	seen := make([]bool, len(m.Nodes))
	for _, node := range m.Nodes {
		for _, child := range node.Children {
			promise(!seen[child], "children")
			seen[child] = true
		}
		promise(math.Abs(float64(node.Rotation.Len()-1)) < 0.11, "rotations")
		promise(node.Skin == nil || len(node.Skin.Joints) == len(node.Skin.InverseBinds), "inverse binds")
		if node.Mesh != nil {
			for _, part := range node.Mesh.Parts {
				checkPartInvariants(promise, node, part)
			}
		}
	}
	for _, root := range m.Roots {
		promise(!seen[root], "roots")
	}
	for _, animation := range m.Animations {
		for _, c := range animation.Channels {
			out := make([]float32, max(4, len(m.Nodes[c.Node].Weights)))
			for _, share := range []float32{-1, 0.3, 0.9, 2} {
				c.Sample(share*animation.Duration, out)
			}
		}
	}
	m.Bounds()
}

func checkPartInvariants(promise func(bool, string), node assets.Node, p assets.Part) {
	n := len(p.Positions)
	promise(len(p.Indices) > 0 && len(p.Indices)%(3-int(p.Primitive)) == 0, "index counts")
	promise(len(p.Targets) == len(node.Weights), "morph weights")
	for _, index := range p.Indices {
		promise(int(index) < n, "indices")
	}
	lengths := []int{len(p.Normals), len(p.Tangents), len(p.UVs[0]), len(p.UVs[1]), len(p.Colors), len(p.Joints), len(p.JointWeights)}
	for _, target := range p.Targets {
		lengths = append(lengths, len(target.Positions), len(target.Normals), len(target.Tangents))
	}
	for _, length := range lengths {
		promise(length == 0 || length == n, "attribute lengths")
	}
	for i, w := range p.JointWeights {
		promise(math.Abs(float64(w[0]+w[1]+w[2]+w[3]-1)) < 1e-5, "joint weights")
		for _, joint := range p.Joints[i] {
			promise(node.Skin == nil || int(joint) < len(node.Skin.Joints), "joints")
		}
	}
}
