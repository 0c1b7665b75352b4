package meshopt_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/meshopt"
	. "github.com/scoria/scoria/internal/test/gputest"
)

type sample struct {
	name          string
	format        meshopt.Format
	data, decoded []byte
}

// references returns the streams that meshoptimizer encoded and decoded.
func references(t testing.TB) (samples []sample) {
	for _, path := range Must(filepath.Glob("testdata/*.meshopt"))(t) {
		base := strings.TrimSuffix(path, ".meshopt")
		s := sample{name: filepath.Base(base), data: Must(os.ReadFile(path))(t), decoded: Must(os.ReadFile(base + ".decoded"))(t)}
		words := strings.Split(strings.ToUpper(s.name), "-")
		stride := Must(strconv.Atoi(words[2]))(t)
		s.format = meshopt.Format{Mode: words[0], Filter: words[1], Count: len(s.decoded) / stride, Stride: stride}
		samples = append(samples, s)
	}
	if len(samples) == 0 {
		t.Fatal("testdata has no streams")
	}
	return samples
}

func decode(data []byte, format meshopt.Format) ([]byte, error) {
	return meshopt.Decode(loader.New(nil, loader.Limits{}), data, format)
}

func TestMatchesTheReferenceDecoder(t *testing.T) {
	for _, s := range references(t) {
		t.Run(s.name, func(t *testing.T) {
			got := Must(decode(s.data, s.format))(t)
			if s.format.Filter == "NONE" || s.format.Filter == "EXPONENTIAL" {
				WantEqual(t, got, s.decoded)
				return
			}
			// The specification allows the other filters one unit in the last place.
			size := s.format.Stride / 4
			for i := 0; i < len(s.decoded); i += size {
				difference := int(int8(got[i] - s.decoded[i]))
				if size == 2 {
					difference = int(int16(binary.LittleEndian.Uint16(got[i:]) - binary.LittleEndian.Uint16(s.decoded[i:])))
				}
				if difference < -1 || difference > 1 {
					t.Fatalf("component %d is off by %d", i/size, difference)
				}
			}
		})
	}
}

// randomWalk makes elements whose bytes each change by steps of their own size, so that groups need every width.
func randomWalk(random *rand.Rand, count, stride int) []byte {
	elements := make([]byte, count*stride)
	for position := range stride {
		step := 1 << random.IntN(9)
		value := byte(random.Uint32())
		for i := position; i < len(elements); i += stride {
			value += byte(random.NormFloat64() * float64(step) / 8)
			elements[i] = value
		}
	}
	return elements
}

// randomStrip makes triangles that mostly share an edge with the one before.
func randomStrip(random *rand.Rand, triangles int) []uint32 {
	indices := []uint32{0, 1, 2}
	next := uint32(0)
	for len(indices) < 3*triangles {
		t := indices[len(indices)-3:]
		edge := [][]uint32{{t[0], t[2]}, {t[2], t[1]}}[random.IntN(2)]
		third := next
		switch kind := random.IntN(20); {
		case kind == 0:
			edge = []uint32{random.Uint32N(1 << 30), next}
		case kind == 1:
			third = random.Uint32N(next + 1)
		case kind < 10:
			third -= min(next, 2+random.Uint32N(10))
		default:
			next++
		}
		indices = append(indices, edge[0], edge[1], third)
	}
	return indices
}

func indexBytes(indices []uint32, stride int) (out []byte) {
	for _, index := range indices {
		out = binary.LittleEndian.AppendUint32(out, index)[:len(out)+stride]
	}
	return out
}

func TestRoundTrips(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		check := func(mode string, stride int, data, want []byte) {
			got, err := decode(data, meshopt.Format{Mode: mode, Count: len(want) / stride, Stride: stride})
			if err != nil || !bytes.Equal(got, want) {
				t.Fatalf("seed %d: %s does not come back as it was encoded: %v", seed, mode, err)
			}
		}
		encoder := attributeEncoder{
			version: random.IntN(2),
			stride:  4 + 4*random.IntN(1<<random.IntN(7)),
			choose:  func(encodings [][]byte) int { return random.IntN(len(encodings)) },
		}
		for range encoder.stride / 4 {
			encoder.channelModes = append(encoder.channelModes, []byte{0, 1, byte(random.IntN(16))<<4 | 2}[random.IntN(3)])
		}
		elements := randomWalk(random, 1+random.IntN(600), encoder.stride)
		check("ATTRIBUTES", encoder.stride, encoder.encode(elements), elements)

		indices := randomStrip(random, 1+random.IntN(300))
		stride := 2 << random.IntN(2)
		check("TRIANGLES", stride, encodeTriangles(indices), indexBytes(indices, stride))
		check("INDICES", stride, encodeIndices(indices, func() int { return random.IntN(2) }), indexBytes(indices, stride))
	}
}

// The elements mix every precision, and the answers are the specification's formulas.
func TestNarrowFiltersAtEachPrecision(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	check := func(filter string, elements []byte, want []float64) {
		data := attributeEncoder{version: 1, stride: 4, channelModes: []byte{0}, choose: shortest}.encode(elements)
		got := Must(decode(data, meshopt.Format{Mode: "ATTRIBUTES", Filter: filter, Count: len(elements) / 4, Stride: 4}))(t)
		for i := range want {
			if difference := int8(got[i] - byte(int(math.Round(want[i])))); difference < -1 || difference > 1 {
				t.Fatalf("%s gives %d for component %d of %v, want %.1f", filter, got[i], i%4, elements[i&^3:][:4], want[i])
			}
		}
	}
	for first := range 7 {
		var normals, colors []byte
		var wantNormals, wantColors []float64
		for i := range 140 {
			one := 4<<((first+i)%7) - 1
			radius := one / 2
			u, v := random.IntN(one)-radius, random.IntN(one)-radius
			normals = append(normals, byte(u), byte(v), byte(radius), 9)
			x, y := float64(u)/float64(radius), float64(v)/float64(radius)
			z := 1 - math.Abs(x) - math.Abs(y)
			x -= math.Copysign(min(z, 0), x)
			y -= math.Copysign(min(z, 0), y)
			scale := 127 / math.Sqrt(x*x+y*y+z*z)
			wantNormals = append(wantNormals, x*scale, y*scale, z*scale, 9)

			red, green, blue, alpha := random.IntN(one+1), random.IntN(one+1), random.IntN(one+1), random.IntN(radius+1)
			co := (red - blue) / 2
			cg := (green - blue - co) / 2
			luma := blue + co + cg
			colors = append(colors, byte(luma), byte(co), byte(cg), byte(alpha+radius+1))
			for _, component := range []int{luma + co - cg, luma + cg, blue, alpha<<1 | alpha&1} {
				wantColors = append(wantColors, 255*float64(component)/float64(one))
			}
		}
		check("OCTAHEDRAL", normals, wantNormals)
		check("COLOR", colors, wantColors)
	}
}

func TestCutOrPaddedStreams(t *testing.T) {
	for _, s := range references(t) {
		for n := range len(s.data) {
			WantError(t, Err(decode(s.data[:n:n], s.format)), "meshopt data", "truncated")
		}
		WantError(t, Err(decode(slices.Insert(s.data, len(s.data)-32, make([]byte, 64)...), s.format)), "meshopt data is damaged")
	}
}

func TestInvalidStreams(t *testing.T) {
	padded := func(start ...byte) []byte { return append(start, make([]byte, 16)...) }
	for want, c := range map[string]sample{
		`mode "LINES" is not`:           {format: meshopt.Format{Mode: "LINES"}},
		`filter "SHARP" is not`:         {format: meshopt.Format{Mode: "ATTRIBUTES", Filter: "SHARP"}},
		"only mode ATTRIBUTES":          {format: meshopt.Format{Mode: "INDICES", Filter: "COLOR", Stride: 4}},
		"on a byteStride of 4":          {format: meshopt.Format{Mode: "ATTRIBUTES", Filter: "QUATERNION", Stride: 4}},
		"byteStride is 6":               {format: meshopt.Format{Mode: "ATTRIBUTES", Stride: 6}, data: padded(0xa0)},
		"byteStride is 260":             {format: meshopt.Format{Mode: "ATTRIBUTES", Stride: 260}, data: padded(0xa0)},
		"byteStride is 0":               {format: meshopt.Format{Mode: "INDICES"}, data: padded(0xd1)},
		"a multiple of 3":               {format: meshopt.Format{Mode: "TRIANGLES", Count: 4, Stride: 2}, data: padded(0xe1)},
		"0xa2 is not a header":          {format: meshopt.Format{Mode: "ATTRIBUTES", Stride: 4}, data: padded(0xa2)},
		"0xd1 is not a header":          {format: meshopt.Format{Mode: "TRIANGLES", Stride: 4}, data: padded(0xd1)},
		"0xe1 is not a header":          {format: meshopt.Format{Mode: "INDICES", Stride: 4}, data: padded(0xe1)},
		"0x11 is not a channel mode":    {format: meshopt.Format{Mode: "ATTRIBUTES", Stride: 4}, data: append(padded(padded(0xa1)...), 0x11)},
		"an edge or vertex before the ": {format: meshopt.Format{Mode: "TRIANGLES", Count: 3, Stride: 2}, data: padded(0xe1, 0)},
	} {
		WantError(t, Err(decode(c.data, c.format)), want)
	}
}

func TestSizesAreCheckedBeforeAllocating(t *testing.T) {
	for _, s := range references(t) {
		exact := int64(len(s.decoded))
		Check(t, Err(meshopt.Decode(loader.New(nil, loader.Limits{Bytes: exact}), s.data, s.format)))
		if err := Err(meshopt.Decode(loader.New(nil, loader.Limits{Bytes: exact - 1}), s.data, s.format)); !errors.Is(err, loader.ErrLimit) {
			t.Errorf("%s: got %v with a byte too few", s.name, err)
		}
		huge := s.format
		huge.Count = 3 << 25
		allocated := Allocated(func() { WantError(t, Err(decode(s.data, huge)), "count is too large") })
		if allocated > 1<<16 {
			t.Errorf("%s: %d bytes were allocated for a count that the data cannot hold", s.name, allocated)
		}
	}
}

// large makes a stream of each mode and filter, of about count elements.
func large(count int) (samples []sample) {
	random := rand.New(rand.NewPCG(1, 0))
	add := func(name, mode, filter string, count, stride int, data []byte) {
		samples = append(samples, sample{name: name, format: meshopt.Format{Mode: mode, Filter: filter, Count: count, Stride: stride}, data: data})
	}
	encode := func(version, stride int) []byte {
		encoder := attributeEncoder{version: version, stride: stride, channelModes: make([]byte, stride/4), choose: shortest}
		return encoder.encode(randomWalk(random, count, stride))
	}
	add("Version0", "ATTRIBUTES", "", count, 16, encode(0, 16))
	add("Version1", "ATTRIBUTES", "", count, 16, encode(1, 16))
	// The byte that gives a filter its precision is the same throughout, as in files.
	narrow := func(position int, precision byte) []byte {
		elements := randomWalk(random, count, 4)
		for i := position; i < len(elements); i += 4 {
			elements[i] = precision
		}
		return attributeEncoder{version: 1, stride: 4, channelModes: []byte{0}, choose: shortest}.encode(elements)
	}
	wide := encode(1, 8)
	add("Octahedral8", "ATTRIBUTES", "OCTAHEDRAL", count, 4, narrow(2, 127))
	add("Octahedral6", "ATTRIBUTES", "OCTAHEDRAL", count, 4, narrow(2, 31))
	add("Octahedral16", "ATTRIBUTES", "OCTAHEDRAL", count, 8, wide)
	add("Quaternion", "ATTRIBUTES", "QUATERNION", count, 8, wide)
	add("Exponential", "ATTRIBUTES", "EXPONENTIAL", count, 8, wide)
	add("Color8", "ATTRIBUTES", "COLOR", count, 4, narrow(3, 255))
	add("Color6", "ATTRIBUTES", "COLOR", count, 4, narrow(3, 63))
	add("Color16", "ATTRIBUTES", "COLOR", count, 8, wide)
	indices := randomStrip(random, count)
	add("Triangles", "TRIANGLES", "", len(indices), 4, encodeTriangles(indices))
	add("Indices", "INDICES", "", len(indices), 4, encodeIndices(indices, func() int { return 0 }))
	return samples
}

func TestOnlyTheOutputIsAllocated(t *testing.T) {
	for _, s := range slices.Concat(large(2_000), large(20_000)) {
		allocated := Allocated(func() { Must(decode(s.data, s.format))(t) })
		if size := s.format.Count * s.format.Stride; allocated > size+1<<14 {
			t.Errorf("%s: %d bytes were allocated to decode %d", s.name, allocated, size)
		}
	}
}

func FuzzMeshopt(f *testing.F) {
	modes := []string{"ATTRIBUTES", "TRIANGLES", "INDICES"}
	filters := []string{"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"}
	for _, s := range references(f) {
		f.Add(s.data, byte(slices.Index(modes, s.format.Mode)), byte(slices.Index(filters, s.format.Filter)), uint16(s.format.Count), uint16(s.format.Stride))
	}
	f.Fuzz(func(t *testing.T, data []byte, mode, filter byte, count, stride uint16) {
		format := meshopt.Format{Mode: modes[mode%3], Filter: filters[filter%5], Count: int(count), Stride: int(stride)}
		out, err := decode(slices.Clip(data), format)
		if err == nil && len(out) != format.Count*format.Stride {
			t.Fatalf("%+v gave %d bytes", format, len(out))
		}
	})
}

func BenchmarkMeshopt(b *testing.B) {
	for _, count := range []int{100_000, 1_000_000} {
		for _, s := range large(count) {
			b.Run(s.name+"/"+strconv.Itoa(count), func(b *testing.B) {
				b.SetBytes(int64(s.format.Count * s.format.Stride))
				for b.Loop() {
					Must(decode(s.data, s.format))(b)
				}
			})
		}
	}
}
