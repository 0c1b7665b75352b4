package tune_test

import (
	"embed"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/internal/arrays"
	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/compute/tune"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed tune_test.go timing_test.go
var source embed.FS

func init() { shaders.Register(source) }

const (
	width = 8 //nolint:unused // the kernel's directive does
	// fault picks a way to go wrong.
	fault = 0
)

const (
	right = iota
	roundsDifferently
	wrongFloat
	wrongInteger
	wrongPixel
	writesItsInput
)

type account struct {
	Balance float32
	Visits  uint32
}

type bank struct {
	Rates    gpu.Buffer[float32]
	accounts struct{ read, written gpu.Buffer[account] }
	Picture  gpu.Image
}

// accrue changes its data in place, so it gives the same result twice only from the same start.
//
//scoria:group width
func accrue(t sl.Thread, in bank) {
	a, shade := *in.accounts.read.At(t.X), float32(0.5)
	a.Balance, a.Visits = a.Balance**in.Rates.At(t.X), a.Visits+1
	switch last := t.X == in.Rates.Len()-1; {
	case fault == roundsDifferently:
		a.Balance, shade = a.Balance*1.00001, 0.503
	case fault == wrongFloat && last:
		a.Balance *= 1.01
	case fault == wrongInteger && last:
		a.Visits++
	case fault == wrongPixel && last:
		shade = 0.52
	}
	if fault == writesItsInput {
		*in.Rates.At(t.X) = 2
	}
	*in.accounts.written.At(t.X) = a
	in.Picture.Store(t.X, 0, mgl32.Vec4{shade})
}

const length = 100

func newBank(t *testing.T, d *gpu.Device) (in bank) {
	in.Rates, in.Picture = BufferOf(t, d, slices.Repeat([]float32{1.5}, length)...), Must(gpu.NewImage(d, gpu.ImageConfig{Width: length, Height: 1, Format: gpu.RGBA8}))(t)
	in.accounts.read = BufferOf(t, d, slices.Repeat([]account{{10, 4}}, length)...)
	in.accounts.written = in.accounts.read
	return in
}

func dispatch(c *gpu.Commands, k *compute.Kernel[bank], _ tune.Setting, in bank) {
	k.Dispatch(c, length, in)
}

func search(d *gpu.Device, in bank, config tune.Config) (tune.Result, error) {
	_, result, err := tune.Kernel(d, shaders.Compute(accrue), in, dispatch, config)
	return result, err
}

func TestWrongVariantsAreRejectedAndTheDataIsLeftAlone(t *testing.T) {
	d := Open(t)
	in, reports := newBank(t, d), []tune.Progress{}
	k, result, err := tune.Kernel(d, shaders.Compute(accrue), in, dispatch, tune.Config{
		Knobs: []tune.Knob{{"fault", []int{0, 1, 2, 3, 4, 5}}, {"width", []int{8, 2000}}}, Budget: time.Hour,
		Allow:    func(s tune.Setting) bool { return s["width"] == 8 || s["fault"] == right },
		Progress: func(p tune.Progress) { reports = append(reports, p) },
	})
	Check(t, err)
	if len(result.Trials) != 7 || len(reports) != 7 || reports[6].Tried != 7 || reports[0].Planned != 7 || result.Best["fault"] > roundsDifferently {
		t.Fatalf("%+v, after %+v", result, reports)
	}
	for i, trial := range result.Trials {
		switch fault := trial.Setting["fault"]; {
		case trial.Setting["width"] != 8:
			WantError(t, trial.Err, "from 1 to 1024")
		case fault > roundsDifferently:
			WantError(t, trial.Err, []string{
				wrongFloat: "element 99 of accounts.read: 15.15", wrongInteger: "06 00 00 00", wrongPixel: "element 99 of Picture", writesItsInput: "writes to Rates",
			}[fault])
		case trial.Err != nil || trial.Time <= 0 || i < 5:
			t.Errorf("trial %d is %+v", i, trial)
		}
	}
	c := Commands(d)
	WantEqual(t, Result(t, d, c, in.accounts.read), slices.Repeat([]account{{10, 4}}, length))
	WantEqual(t, Result(t, d, c, in.Rates), slices.Repeat([]float32{1.5}, length))
	WantEqual(t, Must(gpu.ReadPixels[uint32](d, in.Picture))(t), make([]uint32, length))
	k.Dispatch(c, length, in)
	if Result(t, d, c, in.accounts.read)[length-1].Visits != 5 {
		t.Error("the winner does not work on the real data")
	}
}

func TestIgnoreAndToleranceLetResultsDiffer(t *testing.T) {
	d := Open(t)
	result := Must(search(d, newBank(t, d), tune.Config{
		Knobs: []tune.Knob{{"fault", []int{right, wrongFloat, wrongPixel}}}, Ignore: []string{"Picture"}, Tolerance: 0.01, Budget: time.Hour,
	}))(t)
	if len(result.Trials) != 3 || result.Trials[0].Err != nil {
		t.Errorf("%+v", result)
	}
}

type complexValues struct{ Values gpu.Buffer[complex64] }

func fillComplex(t sl.Thread, in complexValues) {
	*in.Values.At(t.X) = complex(1, [...]float32{right: 2, roundsDifferently: 2.00001, wrongFloat: 2.1}[min(fault, wrongFloat)])
}

func TestComplexNumbersAreComparedAsFloats(t *testing.T) {
	d := Open(t)
	run := func(c *gpu.Commands, k *compute.Kernel[complexValues], _ tune.Setting, in complexValues) {
		k.Dispatch(c, 1, in)
	}
	config := tune.Config{Knobs: []tune.Knob{{"fault", []int{right, roundsDifferently, wrongFloat}}}, Budget: time.Hour}
	_, result, err := tune.Kernel(d, shaders.Compute(fillComplex), complexValues{Zeros[complex64](t, d, 1)}, run, config)
	Check(t, err)
	WantError(t, result.Trials[0].Err, "2.1, not 2")
	Check(t, result.Trials[1].Err)
}

var widths = []tune.Knob{{"width", []int{8, 16, 32}}}

func TestTheSearchKeepsToItsBudgetAndTrials(t *testing.T) {
	d := Open(t)
	for want, config := range map[int]tune.Config{1: {Knobs: widths, Budget: time.Nanosecond}, 2: {Knobs: widths, Budget: time.Hour, Trials: 2}} {
		if result := Must(search(d, newBank(t, d), config))(t); len(result.Trials) != want || result.Settings != 3 {
			t.Errorf("%+v gives %+v", config, result)
		}
	}
}

func TestBestSettingsAreCached(t *testing.T) {
	dir := t.TempDir()
	searches := func(config tune.Config) bool {
		d := OpenWith(t, gpu.DeviceConfig{CacheDir: dir})
		return Must(search(d, newBank(t, d), config))(t).Trials != nil
	}
	usual := tune.Config{Knobs: widths}
	if !searches(usual) || searches(usual) {
		t.Fatal("it must search the first time, and not the second")
	}
	file := Must(filepath.Glob(filepath.Join(dir, "tuned", "*")))(t)[0]
	for _, damage := range []string{"", `{"width":`, `{"width":7}`, `{"height":8}`, "[1]"} {
		Check(t, os.WriteFile(file, []byte(damage), 0o644))
		if !searches(usual) || searches(usual) {
			t.Errorf("a file that holds %q was not replaced", damage)
		}
	}
	for _, other := range []tune.Config{
		{Knobs: widths, Again: true}, {Knobs: widths, Case: "large"}, {Knobs: []tune.Knob{{"width", []int{8, 16, 32, 64}}}},
		{Knobs: widths, Tolerance: 1e-7}, {Knobs: widths, Ignore: []string{"Picture"}},
	} {
		if !searches(other) {
			t.Errorf("%+v took the old winner", other)
		}
	}

	d := OpenWith(t, gpu.DeviceConfig{CacheDir: dir})
	unwrap.Device(d).Store().Driver += " and a new patch"
	if Must(search(d, newBank(t, d), usual))(t).Trials == nil {
		t.Error("another driver took the old winner")
	}
}

func TestGLSLIsTunedAgainWhenItChanges(t *testing.T) {
	Slow(t)
	type values struct{ Values gpu.Buffer[uint32] }
	d := OpenWith(t, gpu.DeviceConfig{CacheDir: t.TempDir()})
	in, config := values{Zeros[uint32](t, d, 64)}, tune.Config{Knobs: []tune.Knob{{"local_size_x", []int{16, 64}}}}
	for i, step := range []string{"1", "1", "2"} {
		program := Program[values](`layout(local_size_x_id = 0) in; buffer Values { uint values[]; }; void main() { values[gl_GlobalInvocationID.x] += ` + step + "; }")
		_, result, err := tune.Kernel(d, program, in, func(c *gpu.Commands, k *compute.Kernel[values], _ tune.Setting, in values) { k.Dispatch(c, 64, in) }, config)
		Check(t, err)
		if len(result.Trials) != []int{2, 0, 2}[i] {
			t.Errorf("run %d gives %+v", i, result)
		}
	}
}

type counters struct{ Values gpu.Buffer[uint32] }

func one() uint32 { return 1 }

func count(t sl.Thread, in counters) {
	if fault == right {
		*in.Values.At(t.X) = 1
	} else {
		*in.Values.At(t.X) = one()
	}
}

func countAll(c *gpu.Commands, k *compute.Kernel[counters], _ tune.Setting, in counters) {
	k.Dispatch(c, in.Values.Len(), in)
}

func TestACachedSettingIsDroppedWhenCodeThatOnlyItReachesChanges(t *testing.T) {
	dir, text := t.TempDir(), string(Must(source.ReadFile("tune_test.go"))(t))
	Check(t, os.CopyFS(dir, source))
	Check(t, os.CopyFS(dir, exampleSource))
	t.Setenv("SCORIA_SOURCE", dir)
	d := OpenWith(t, gpu.DeviceConfig{CacheDir: t.TempDir()})
	in, config := counters{Zeros[uint32](t, d, 64)}, tune.Config{Knobs: []tune.Knob{{"fault", []int{1}}}}
	for i, text := range []string{text, text, strings.Replace(text, "{ return 1 }", "{ return 2 }", 1)} {
		Check(t, os.WriteFile(filepath.Join(dir, "tune_test.go"), []byte(text), 0o644))
		k, result, err := tune.Kernel(d, shaders.Compute(count), in, countAll, config)
		Check(t, err)
		if len(result.Trials) != []int{1, 0, 1}[i] {
			t.Errorf("run %d gives %+v", i, result)
		}
		Check(t, k.Close())
	}
}

func TestGLSLWithOtherConstantsIsCachedSeparately(t *testing.T) {
	Slow(t)
	d := OpenWith(t, gpu.DeviceConfig{CacheDir: t.TempDir()})
	in, config := counters{Zeros[uint32](t, d, 64)}, tune.Config{Knobs: []tune.Knob{{"local_size_x", []int{16, 64}}}}
	program := Program[counters](`layout(local_size_x_id = 0) in; layout(constant_id = 1) const uint gain = 1;
		buffer Values { uint values[]; }; void main() { values[gl_GlobalInvocationID.x] += gain; }`)
	for i, gain := range []int{2, 3, 2} {
		_, result, err := tune.Kernel(d, program.With(shaders.Const("gain", gain)), in, countAll, config)
		Check(t, err)
		if len(result.Trials) != []int{2, 2, 0}[i] {
			t.Errorf("run %d gives %+v", i, result)
		}
	}
}

func TestNoTrialStartsAfterTheBudget(t *testing.T) {
	const budget = 2 * time.Second
	d := Open(t)
	result := Must(search(d, newBank(t, d), tune.Config{Knobs: widths, Trials: tune.All, Budget: budget, Progress: func(p tune.Progress) {
		if p.Tried == 2 {
			time.Sleep(budget)
		}
	}}))(t)
	if len(result.Trials) > 2 {
		t.Errorf("%+v", result)
	}
}

func TestBadConfigs(t *testing.T) {
	d := Open(t)
	in := newBank(t, d)
	for want, config := range map[string]tune.Config{
		"no knobs":              {},
		"refuses every setting": {Knobs: widths, Allow: func(tune.Setting) bool { return false }},
		"has no values":         {Knobs: []tune.Knob{{Name: "width"}}},
		"two knobs":             {Knobs: slices.Concat(widths, widths)},
		"more than 65536":       {Knobs: []tune.Knob{{"width", make([]int, 300)}, {"fault", make([]int, 300)}}},
		"no constant height":    {Knobs: []tune.Knob{{"height", []int{1}}}},
		"are [Rates accounts.":  {Knobs: widths, Ignore: []string{"Accounts"}},
	} {
		WantError(t, Err(search(d, in, config)), "tuning accrue", want)
	}
	runs := 0
	for want, run := range map[string]func(*gpu.Commands, *compute.Kernel[bank], tune.Setting, bank){
		"run function is nil": nil,
		"no result to check":  func(*gpu.Commands, *compute.Kernel[bank], tune.Setting, bank) {},
		"Config.Ignore": func(c *gpu.Commands, _ *compute.Kernel[bank], _ tune.Setting, in bank) {
			runs++
			gpu.Write(c, in.Rates, []float32{float32(runs)})
		},
	} {
		_, _, err := tune.Kernel(d, shaders.Compute(accrue), in, run, tune.Config{Knobs: widths})
		WantError(t, err, want)
	}
}

func TestBuiltInResultsAreUsedNowAndLater(t *testing.T) {
	NeedFull(t)
	config := gpu.DeviceConfig{CacheDir: t.TempDir()}
	d := OpenWith(t, config)
	results := Must(tune.BuiltIn(d, tune.BuiltInConfig{Trials: 2, Length: 20_000, Budget: time.Hour}))(t)
	for _, each := range []*gpu.Device{d, OpenWith(t, config)} {
		for algorithm := range arrays.AlgorithmCount {
			r := results[algorithm.String()]
			if got := *algorithm.Shape(unwrap.Device(each).Store()).Load(); got != (arrays.Shape{Threads: r.Best["threads"], Items: r.Best["items"]}) || r.Trials[0].Err != nil {
				t.Errorf("%v has shape %v, after %+v", algorithm, got, r)
			}
		}
	}
}
