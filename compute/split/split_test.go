package split_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/scoria/scoria/compute/split"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// threads is no multiple of a workgroup.
const threads = 6001

// twoDevices passes the first off as a card, since members that share the cores would take turns.
func twoDevices(t *testing.T) []*gpu.Device {
	card := Open(t)
	(*device.Device)(card).Store().DeviceType = vk.PhysicalDeviceTypeDiscreteGpu
	return []*gpu.Device{card, Open(t)}
}

func newKernel[In any](t *testing.T, kernel func(sl.Thread, In), config split.Config) *split.Kernel[In] {
	t.Helper()
	k := Must(split.NewKernel(shaders.Compute(kernel), config))(t)
	t.Cleanup(func() { Check(t, k.Close()) })
	return k
}

// inOrder is the reference for a kernel that needs only its ids: plain Go, one thread after another.
func inOrder[In any](kernel func(sl.Thread, In), size ...int) func(In) {
	size = append(slices.Clone(size), 1)
	return func(in In) {
		for y := range size[1] {
			for x := range size[0] {
				kernel(sl.Thread{X: x, Y: y}, in)
			}
		}
	}
}

// wantResult runs a kernel in equal thirds, in the many pieces that two devices take, and as its speeds decide.
// It returns the report of the first.
func wantResult[In any](t *testing.T, devices []*gpu.Device, kernel func(sl.Thread, In), inputs func() In, reference func(In), size ...int) split.Report {
	t.Helper()
	want := inputs()
	reference(want)
	count := 1
	for _, n := range size {
		count *= n
	}
	var reports []split.Report
	for _, config := range []split.Config{{Devices: devices, EqualShares: true}, {Devices: devices, NoCPU: true}, {Devices: devices}} {
		k := newKernel(t, kernel, config)
		k.SkipOpening(count)
		for run := range 4 {
			got := inputs()
			report := Must(k.Run(got, size...))(t)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("run %d has a wrong result: %+v", run, report)
			}
			wantWhole(t, report)
			reports = append(reports, report)
		}
	}
	return reports[0]
}

func wantWhole(t *testing.T, report split.Report) {
	t.Helper()
	sum := 0.0
	for _, s := range report.Shares {
		sum += s.Fraction
		if s.Fraction > 0 && s.Time <= 0 {
			t.Errorf("%s worked in no time: %+v", s.Name, report)
		}
	}
	if math.Abs(sum-1) > 1e-9 {
		t.Errorf("the shares add up to %v: %+v", sum, report)
	}
}

// wantMoved checks the bytes that the second device moves, for the middle third of a job.
func wantMoved(t *testing.T, report split.Report, uploaded, downloaded int) {
	t.Helper()
	if s := report.Shares[1]; s.Uploaded != uploaded || s.Downloaded != downloaded {
		t.Errorf("%d bytes went up and %d came down, want %d and %d", s.Uploaded, s.Downloaded, uploaded, downloaded)
	}
}

func TestResultsAreThoseOfPlainGo(t *testing.T) {
	devices := twoDevices(t)
	// The second device has 16 of the 47 workgroups.
	const third, word = 16 * 128, 4
	words := func() indexed {
		return indexed{Index: permutation(threads), Src: randomBelow(threads, 1<<20), Dst: counting(threads)}
	}
	for _, c := range []struct {
		name                 string
		kernel               func(sl.Thread, indexed)
		uploaded, downloaded int
	}{
		{name: "periodic", kernel: periodic, uploaded: third + 2, downloaded: third},
		{name: "reverse", kernel: reverse, uploaded: third, downloaded: third},
		{name: "sometimes", kernel: sometimes, uploaded: 2 * third, downloaded: third},
		{name: "red and black", kernel: redBlack, uploaded: third + 2, downloaded: third},
		{name: "gather", kernel: gather, uploaded: third + threads, downloaded: third},
		{name: "scatter", kernel: scatter, uploaded: 2*third + threads, downloaded: threads},
	} {
		t.Run(c.name, func(t *testing.T) {
			report := wantResult(t, devices, c.kernel, words, inOrder(c.kernel, threads), threads)
			wantMoved(t, report, c.uploaded*word, c.downloaded*word)
		})
	}
	t.Run("saxpy", func(t *testing.T) {
		inputs := func() vectors { return vectors{A: 2, X: ramp(threads + 9), Y: ramp(threads + 9)} }
		report := wantResult(t, devices, saxpy, inputs, inOrder(saxpy, threads), threads)
		wantMoved(t, report, 2*third*word, third*word)
		if names := []string{report.Shares[0].Name, report.Shares[2].Name}; !slices.Equal(names, []string{devices[0].Info().Name, "CPU"}) {
			t.Errorf("the members are called %q", names)
		}
	})
	t.Run("one slice twice", func(t *testing.T) {
		inputs := func() vectors {
			both := ramp(threads)
			return vectors{A: 2, X: both, Y: both}
		}
		wantMoved(t, wantResult(t, devices, saxpy, inputs, inOrder(saxpy, threads), threads), third*word, third*word)
	})
	t.Run("subslices", func(t *testing.T) {
		wantResult(t, devices, strided, words, inOrder(strided, threads/4), threads/4)
	})
	t.Run("ping-pong", func(t *testing.T) {
		inputs := func() pingPong { return pingPong{Flip: true, A: counting(threads), B: permutation(threads)} }
		if got := wantResult(t, devices, alternate, inputs, inOrder(alternate, threads), threads).Shares[1].Downloaded; got != third*word {
			t.Errorf("%d bytes came down", got)
		}
	})
	t.Run("small fields", func(t *testing.T) {
		inputs := func() records {
			return records{Index: permutation(threads), Bytes: make([]uint8, threads), Records: slices.Repeat([]mixed{{Flag: true}}, threads)}
		}
		wantResult(t, devices, fields, inputs, inOrder(fields, threads), threads)
	})

	const width, height = 150, 141
	pixels := func() picture {
		return picture{Width: width, Height: height, Src: ramp(width * height), Dst: make([]float32, width*height)}
	}
	t.Run("stencil", func(t *testing.T) {
		const rows = 6 * 8
		report := wantResult(t, devices, blur, pixels, inOrder(blur, width, height), width, height)
		wantMoved(t, report, (rows+2)*width*word, rows*width*word)
	})
	t.Run("columns", func(t *testing.T) {
		const bytes = 6 * 8 * height * word
		wantMoved(t, wantResult(t, devices, columns, pixels, inOrder(columns, width, height), width, height), bytes, bytes)
	})
}

func TestThreadsSeeTheWholeJob(t *testing.T) {
	type inputs = struct {
		Size [3]int
		Dst  [][4]int32
	}
	const width, height, depth = 7, 5, 41
	const n = width * height * depth
	report := wantResult(t, twoDevices(t), ids,
		func() inputs { return inputs{Size: [3]int{width, height, depth}, Dst: make([][4]int32, n)} },
		func(in inputs) {
			for i := range int32(n) {
				x, y, z := i%width, i/width%height, i/width/height
				in.Dst[i] = [4]int32{x + y<<10 + z<<20, x/4 + (y/2)<<10 + (z/2)<<20, 2 + 3<<10 + 21<<20, n}
			}
		}, width, height, depth)
	wantMoved(t, report, 0, 14*width*height*16)
}

func TestWorkgroupsStayWhole(t *testing.T) {
	devices := twoDevices(t)
	wantResult(t, devices, groupSums,
		func() indexed { return indexed{Src: counting(threads), Dst: counting(threads/32 + 1)} },
		func(in indexed) {
			for i, x := range in.Src {
				in.Dst[i/32] += x
			}
		}, threads)

	t.Setenv("SCORIA_LANES", "2") // which the CPU must not use beside a device
	const n = 1024
	in := indexed{Dst: make([]uint32, n)}
	Must(split.Run(shaders.Compute(subgroupSizes), split.Config{Devices: devices, EqualShares: true}, in, n))(t)
	WantEqual(t, in.Dst, slices.Repeat([]uint32{uint32(devices[0].Info().Limits.SubgroupSize)}, n))
}

func TestAtomicsAreMerged(t *testing.T) {
	devices := twoDevices(t)
	bins := func() indexed { return indexed{Index: randomBelow(threads, 100), Dst: counting(100)} }
	wantResult(t, devices, histogram, bins, inOrder(histogram, threads), threads)

	all := func() statistics {
		start := totals{Sum: 100, Least: 1, Count: 7, Low: 5, High: -5, And: math.MaxUint32, Or: 1 << 31, Xor: 0xabc, Bins: [4]uint32{1, 2, 3, 4}}
		return statistics{Src: randomBelow(threads, math.MaxUint32), Totals: []totals{start}}
	}
	if report := wantResult(t, devices, summarize, all, inOrder(summarize, threads), threads); report.Shares[2].Fraction == 0 {
		t.Errorf("the job was not divided: %+v", report)
	}
}

func TestAnAppendRunsOnOneMember(t *testing.T) {
	in := indexed{Index: []uint32{0}, Src: counting(threads), Dst: make([]uint32, threads)}
	report := Must(split.Run(shaders.Compute(keepOdd), split.Config{Devices: twoDevices(t), EqualShares: true}, in, threads))(t)
	if report.Shares[0].Fraction != 1 || report.Undivided == "" {
		t.Errorf("the report is %+v", report)
	}
	kept := slices.Sorted(slices.Values(in.Dst[:in.Index[0]]))
	WantEqual(t, kept, slices.DeleteFunc(counting(threads), func(x uint32) bool { return x%2 == 0 }))
}

// Each case has new data, so an element that a device is not sent has a wrong value there.
func TestRandomIndicesFindTheirElements(t *testing.T) {
	k := newKernel(t, arithmetic, split.Config{Devices: twoDevices(t), EqualShares: true})
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 300).Draw(t, "threads")
		in := formula{
			Scale:   rapid.IntRange(-9, 9).Draw(t, "scale"),
			Shift:   rapid.IntRange(-500, 2000).Draw(t, "shift"),
			Divisor: rapid.IntRange(1, 9).Draw(t, "divisor"),
			Modulus: rapid.IntRange(1, 2000).Draw(t, "modulus"),
			Mask:    rapid.SampledFrom([]int{-1, 0, 5, 255, 1023, 1024}).Draw(t, "mask"),
			Limit:   rapid.IntRange(0, 2000).Draw(t, "limit"),
			Taps:    rapid.IntRange(0, 4).Draw(t, "taps"),
			Stride:  rapid.SampledFrom([]uint32{0, 1, 7, 1 << 31, math.MaxUint32}).Draw(t, "stride"),
			Src:     make([]uint32, rapid.IntRange(0, 4000).Draw(t, "length")),
			Dst:     make([]uint32, n),
		}
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for _, numbers := range [][]uint32{in.Src, in.Dst} {
			for i := range numbers {
				numbers[i] = random.Uint32()
			}
		}
		want := in
		want.Dst = slices.Clone(in.Dst)
		for x := range n {
			arithmetic(sl.Thread{X: x, Group: sl.ID{X: x / 8}, Local: sl.ID{X: x % 8}}, want)
		}
		Must(k.Run(in, n))(t)
		if !slices.Equal(in.Dst, want.Dst) {
			t.Fatal("the result is wrong")
		}
	})
}
