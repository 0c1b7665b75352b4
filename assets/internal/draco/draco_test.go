package draco_test

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/scoria/scoria/assets/internal/draco"
	"github.com/scoria/scoria/assets/internal/loader"
	. "github.com/scoria/scoria/internal/test/gputest"
)

type sample struct {
	name, digest string
	data         []byte
}

func read(t testing.TB, name string) []byte { return Must(os.ReadFile("testdata/" + name + ".drc"))(t) }

// references returns the meshes that Google's library encoded and decoded.
func references(t testing.TB) (samples []sample) {
	for line := range strings.Lines(string(Must(os.ReadFile("testdata/decoded.sha256"))(t))) {
		fields := strings.Fields(line)
		samples = append(samples, sample{name: fields[1], digest: fields[0], data: read(t, fields[1])})
	}
	return samples
}

func smallReferences(t testing.TB) []sample {
	return slices.DeleteFunc(references(t), func(s sample) bool { return strings.HasSuffix(s.name, "0k") })
}

func decode(data []byte, limit int64) (*draco.Mesh, error) {
	return draco.Decode(loader.New(nil, loader.Limits{Bytes: limit}), slices.Clip(data))
}

func TestMatchesTheReferenceDecoder(t *testing.T) {
	for _, s := range references(t) {
		t.Run(s.name, func(t *testing.T) {
			mesh := Must(decode(s.data, 0))(t)
			hash := sha256.New()
			Check(t, binary.Write(hash, binary.LittleEndian, mesh.Indices))
			for _, a := range mesh.Attributes {
				Check(t, binary.Write(hash, binary.LittleEndian, a.Values))
			}
			if got := hex.EncodeToString(hash.Sum(nil)); got != s.digest {
				t.Errorf("the digest is %s, want %s", got, s.digest)
			}
		})
	}
}

func TestSequentialRoundTrips(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		points, components := 1+random.IntN(400), 1+random.IntN(4)
		if seed%50 == 0 {
			points += 1 << 16
		}
		indices := make([]uint32, 3+3*random.IntN(200))
		for i := range indices {
			indices[i] = random.Uint32N(uint32(points))
		}
		values, want := make([]int32, points*components), make([]float32, points*components)
		spread := int32(1) << random.IntN(23)
		low := -random.Int32N(2 * spread)
		for i := range values {
			values[i] = low + random.Int32N(spread)
			want[i] = float32(values[i])
		}
		e := encoder{random: random}
		e.mesh(indices, values, components)
		mesh, err := decode(e.out, 0)
		if err != nil || !slices.Equal(mesh.Indices, indices) || mesh.Attributes[0].ID != 7 || !slices.Equal(mesh.Attributes[0].Values, want) {
			t.Fatalf("seed %d: the mesh does not come back as it was encoded: %v", seed, err)
		}
	}
}

// checkDecodes holds any data to giving a consistent mesh, or an error that names its cause.
func checkDecodes(t *testing.T, data []byte) {
	const limit = 1 << 23
	mesh, err := decode(data, limit)
	if err != nil {
		if !errors.Is(err, loader.ErrLimit) {
			WantError(t, err, "the Draco data")
		}
		return
	}
	if len(mesh.Indices)%3 != 0 || slices.ContainsFunc(mesh.Indices, func(i uint32) bool { return int(i) >= mesh.Points }) {
		t.Fatalf("%d indices of %d points are not triangles", len(mesh.Indices), mesh.Points)
	}
	for _, a := range mesh.Attributes {
		if len(a.Values) != mesh.Points*a.Components {
			t.Fatalf("%d points have %d values of %d components", mesh.Points, len(a.Values), a.Components)
		}
	}
}

func TestDamagedMeshes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, s := range smallReferences(t) {
		for range 400 {
			data := slices.Clone(s.data)
			// The connectivity comes first, and has the most to go wrong.
			data[random.IntN(1+random.IntN(len(data)))] ^= 1 << random.IntN(8)
			checkDecodes(t, data)
		}
	}
}

func TestCutMeshes(t *testing.T) {
	Slow(t)
	for _, s := range smallReferences(t) {
		for n := len(s.data) - 1; n >= 0 && !t.Failed(); n -= 1 + len(s.data)/1000 {
			WantError(t, Err(decode(s.data[:n], 0)), "the Draco data is truncated")
		}
	}
}

func TestInvalidMeshes(t *testing.T) {
	const sequential, edgebreaker = "DRACO\x02\x02\x01\x00\x00\x00", "DRACO\x02\x02\x01\x01\x00\x00"
	const triangle = sequential + "\x01\x03\x01\x00\x01\x02"
	for want, data := range map[string]string{
		"does not start with DRACO":       "glTF2",
		"not a triangle mesh":             "DRACO\x02\x03\x00\x00\x00\x00",
		"bitstream 2.1":                   "DRACO\x02\x01\x01\x00\x00\x00",
		"connectivity method 2":           "DRACO\x02\x02\x01\x02\x00\x00",
		"an index is out of range":        sequential + "\x01\x03\x01\x00\x01\x03",
		"add up to less than one":         sequential + "\x01\x03\x00\x00\x01\x04",
		"data type 10":                    triangle + "\x01\x01\x00\x0a\x03\x00\x00\x00",
		"predicts from its connectivity":  triangle + "\x01\x01\x00\x02\x01\x00\x00\x01\x01\x01\x00\x01abc",
		"edgebreaker coding 1":            edgebreaker + "\x01",
		"triangles and symbols disagree":  edgebreaker + "\x00\x03\x01\x00\x02\x00",
		"triangles do not fit together":   edgebreaker + "\x00\x03\x01\x00\x01\x00\x00\x01\x00\x80\x01\x00",
		"a topology split is out of rang": edgebreaker + "\x00\x03\x01\x00\x01\x00\x01\x05\x00\x00",
	} {
		WantError(t, Err(decode([]byte(data), 0)), want)
	}
}

func TestLimitsComeBeforeAllocation(t *testing.T) {
	for _, name := range []string{"grid-200k", "torus-40k", "valence-seams", "sequential-16"} {
		data := read(t, name)
		for limit := int64(1 << 12); ; limit *= 2 {
			var err error
			allocated := Allocated(func() { _, err = decode(data, limit) })
			if allocated > int(limit+limit/8)+1<<13 { // the allocator rounds sizes up
				t.Errorf("%s: %d bytes were allocated under a limit of %d", name, allocated, limit)
			}
			if !errors.Is(err, loader.ErrLimit) {
				Check(t, err)
				break
			}
		}
	}
}

func TestOnlyTheMeshStaysReserved(t *testing.T) {
	const limit = 1 << 20
	l := loader.New(nil, loader.Limits{Bytes: limit})
	mesh := Must(draco.Decode(l, read(t, "valence-seams")))(t)
	const positionNormalAndUV = 4 * (3 + 3 + 2)
	Check(t, l.Reserve(int64(limit-4*len(mesh.Indices)-positionNormalAndUV*mesh.Points), 1))
	WantError(t, l.Reserve(1, 1), "limit")
}

func TestMemoryIsLinear(t *testing.T) {
	allocated := func(name string) int {
		data := read(t, name)
		return Allocated(func() { Must(decode(data, 0))(t) })
	}
	if small, large := allocated("grid-20k"), allocated("grid-200k"); large > 11*small {
		t.Errorf("ten times the triangles took %d bytes, against %d", large, small)
	}
}

func FuzzDraco(f *testing.F) {
	for _, s := range smallReferences(f) {
		f.Add(s.data)
	}
	f.Fuzz(checkDecodes)
}

func BenchmarkDraco(b *testing.B) {
	for _, name := range []string{"torus-40k", "grid-20k", "grid-200k"} {
		b.Run(name, func(b *testing.B) {
			data := read(b, name)
			b.ReportAllocs()
			triangles := 0
			for b.Loop() {
				triangles += len(Must(decode(data, 0))(b).Indices) / 3
			}
			b.ReportMetric(float64(triangles)/1e6/b.Elapsed().Seconds(), "Mtriangles/s")
		})
	}
}
