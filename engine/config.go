package engine

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/scoria/scoria/internal/atomicfile"
	"github.com/scoria/scoria/internal/termtext"
)

// Config configures an App. The zero value opens a 1280x720 window on the best device.
type Config struct {
	// Title defaults to the program's name.
	Title string
	// Width and Height are in pixels, or on a HiDPI screen in units of Frame.Scale pixels.
	Width, Height int
	Fullscreen    bool
	// Headless draws to an image, with no window, and input only from a script.
	Headless bool
	// NoVSync and FramesInFlight are as in gpu.ScreenConfig.
	NoVSync        bool
	FramesInFlight int
	// FrameCap, if not zero, is the highest frame rate, in frames per second.
	FrameCap int
	// StepRate is the number of fixed steps (Frame.Steps) per second of game time. It defaults to 60.
	StepRate int
	// DeadZone is the fraction of a gamepad stick's travel that counts as zero. It defaults to 0.2.
	DeadZone float32

	// OverlayKey toggles the profiler overlay. It defaults to KeyF3, and NoKey leaves it to [App.ShowOverlay].
	OverlayKey Key
	// Top lets scoria top see a shipped game, as SCORIA_TOP=1 does. A game whose source
	// is where it was built is seen anyway, unless SCORIA_TOP is 0 or off.
	Top bool

	// Frames, if not zero, ends Run after so many frames, each of exactly 1/60 s, so that runs are reproducible.
	Frames int
	// Screenshot names a .png file for Run to save the last frame in.
	Screenshot string
	// KeepAlpha saves screenshots with their transparency, and not opaque as a window shows them.
	KeepAlpha bool
	// Stats names a .json file for Run to write its frame times in.
	Stats string
	// Count is the -count flag, for the program to use as it sees fit. It is zero if not given.
	Count int
}

// AddFlags adds -headless, -frames, -size, -screenshot, -stats and -count to a flag set, to fill in the config.
func (c *Config) AddFlags(flags *flag.FlagSet) {
	flags.BoolVar(&c.Headless, "headless", c.Headless, "draw with no window")
	flags.Func("frames", "stop after `N` frames, of exactly 1/60 s each", parsePositive(&c.Frames))
	flags.Func("size", "size of the window or image, as `WxH`", func(text string) error {
		width, height, _ := strings.Cut(strings.ToLower(text), "x")
		if parsePositive(&c.Width)(width) != nil || parsePositive(&c.Height)(height) != nil {
			return errors.New("it must be a width and height of at least 1, such as 1280x720")
		}
		return nil
	})
	flags.StringVar(&c.Screenshot, "screenshot", c.Screenshot, "save the last frame as `F.png`")
	flags.StringVar(&c.Stats, "stats", c.Stats, "write frame times to `F.json`")
	flags.Func("count", "how many particles or objects, where it applies (`N`)", parsePositive(&c.Count))
}

func parsePositive(value *int) func(string) error {
	return func(text string) (err error) {
		*value, err = strconv.Atoi(text)
		if err != nil || *value < 1 {
			return errors.New("it must be a whole number of at least 1")
		}
		return nil
	}
}

// withDefaults also validates the config, including output files that would otherwise fail only after the whole run.
func (c Config) withDefaults() (Config, error) {
	if c.Title == "" {
		c.Title = filepath.Base(os.Args[0])
	}
	if c.Width == 0 && c.Height == 0 {
		c.Width, c.Height = 1280, 720
	}
	if err := c.checkSize(c.Width, c.Height); err != nil {
		return c, err
	}
	if c.Frames < 0 {
		return c, fmt.Errorf("the number of frames is %d, and cannot be negative", c.Frames)
	}
	c.StepRate = cmp.Or(c.StepRate, 60)
	c.DeadZone = cmp.Or(c.DeadZone, 0.2)
	c.OverlayKey = cmp.Or(c.OverlayKey, KeyF3)
	switch {
	case c.FrameCap < 0:
		return c, fmt.Errorf("Config.FrameCap is %d, and cannot be negative", c.FrameCap)
	case c.StepRate < 1 || c.StepRate > 1000:
		return c, fmt.Errorf("Config.StepRate is %d, and must be from 1 to 1000", c.StepRate)
	case !(c.DeadZone > 0 && c.DeadZone < 1):
		return c, fmt.Errorf("Config.DeadZone is %v, and must be between 0 and 1", c.DeadZone)
	}
	return c, cmp.Or(checkOutput("screenshot", c.Screenshot, ".png"), checkOutput("stats", c.Stats, ".json"))
}

func (c *Config) checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxWindowSize && !c.Headless {
		return fmt.Errorf("the size is %dx%d, and each side must be at least 1 and, in a window, at most %d", width, height, maxWindowSize)
	}
	return nil
}

// checkOutput refuses a name of the wrong kind, since "-stats *.gltf" would otherwise replace a model.
func checkOutput(what, path, ext string) error {
	if path == "" {
		return nil
	}
	if !strings.EqualFold(filepath.Ext(path), ext) {
		return fmt.Errorf("the %s file is %q, and its name must end in %s", what, path, ext)
	}
	target := atomicfile.Target(path)
	info, err := os.Stat(target)
	switch {
	case err != nil:
		dir, _ := filepath.Split(target)
		if _, err := os.Stat(dir + "."); err != nil {
			return termtext.Error(fmt.Errorf("%s cannot be written: %w", path, err))
		}
	case info.IsDir():
		return fmt.Errorf("the %s file is %q, which is a folder", what, path)
	case info.Mode().IsRegular() && !strings.EqualFold(filepath.Ext(target), ext):
		return fmt.Errorf("the %s file is a link to %q, whose name must end in %s", what, target, ext)
	}
	return nil
}

// checkNoOverwrite refuses to replace a file that the program has been given to read.
func (c *Config) checkNoOverwrite(inputs []string) error {
	for _, output := range []string{c.Screenshot, c.Stats} {
		written, err := os.Stat(output)
		if err != nil {
			continue
		}
		for _, input := range inputs {
			if read, err := os.Stat(input); err == nil && os.SameFile(read, written) {
				return fmt.Errorf("%q would overwrite the input %q; choose another name", output, input)
			}
		}
	}
	return nil
}

// maxWindowSize keeps the window system from ending the process, as X11 does for a size past its own limit.
const maxWindowSize = 16384
