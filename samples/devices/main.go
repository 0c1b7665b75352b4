// Devices spreads heat over a plate, with each step divided among all the machine's devices and the CPU's cores.
// It prints who did how much.
package main

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"image/color"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/scoria/scoria/compute/split"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed main.go
var source embed.FS

func init() { shaders.Register(source) }

type plate struct {
	Width, Height int
	Before, After []float32
}

// diffuse is an ordinary kernel. A device that runs some rows is sent those, and one more above and below.
//
//scoria:group 32, 4
func diffuse(t sl.Thread, p plate) {
	row := t.Y * p.Width
	left, right := p.Before[row+max(t.X-1, 0)], p.Before[row+min(t.X+1, p.Width-1)]
	above, below := p.Before[max(t.Y-1, 0)*p.Width+t.X], p.Before[min(t.Y+1, p.Height-1)*p.Width+t.X]
	p.After[row+t.X] = p.Before[row+t.X]/2 + (left+right+above+below)/8
}

var equal = flag.Bool("equal", false, "give each member the same share, whatever its speed")

// A frame is one step, and the picture has a pixel for each cell.
func main() { engine.Main(engine.Config{Headless: true, Width: 2048, Height: 2048, Frames: 30}, run) }

func run(app *engine.App) (err error) {
	others, err := openOthers(app.Device)
	defer func() {
		for _, d := range others {
			err = errors.Join(err, d.Close())
		}
	}()
	if err != nil {
		return err
	}
	team := split.Config{Devices: append([]*gpu.Device{app.Device}, others...), EqualShares: *equal}
	kernel, err := split.NewKernel(shaders.Compute(diffuse), team)
	if err != nil {
		return err
	}
	var p plate
	var reports []split.Report
	err = app.Run(func(f *engine.Frame) error {
		if f.Width != p.Width || f.Height != p.Height {
			p = newPlate(f.Width, f.Height)
		}
		report, err := kernel.Run(p, p.Width, p.Height)
		if err != nil {
			return err
		}
		reports = append(reports, report)
		p.Before, p.After = p.After, p.Before
		if !app.Config.Headless || len(reports) == app.Config.Frames {
			gpu.WritePixels(f.Commands, f.Screen, p.pixels())
		}
		return nil
	})
	if err != nil || len(reports) == 0 {
		return err
	}
	return printShares(reports)
}

// newPlate starts as a chessboard of hot and cold squares.
func newPlate(width, height int) plate {
	const square = 16
	p := plate{Width: width, Height: height, Before: make([]float32, width*height), After: make([]float32, width*height)}
	for i := range p.Before {
		p.Before[i] = float32((i%width/square + i/width/square) % 2)
	}
	return p
}

func (p plate) pixels() []color.RGBA {
	all := make([]color.RGBA, len(p.Before))
	for i, heat := range p.Before {
		gray := uint8(255*heat + 0.5)
		all[i] = color.RGBA{R: gray, G: gray, B: gray, A: 255}
	}
	return all
}

// openOthers opens the other usable devices, or those whose name holds SCORIA_DEVICE.
func openOthers(first *gpu.Device) (opened []*gpu.Device, err error) {
	all, err := gpu.Devices()
	if err != nil {
		return nil, err
	}
	name := os.Getenv("SCORIA_DEVICE")
	all = slices.DeleteFunc(all, func(info gpu.DeviceInfo) bool {
		return !strings.Contains(strings.ToLower(info.Name), strings.ToLower(name))
	})
	firstIndex := slices.IndexFunc(all, func(info gpu.DeviceInfo) bool { return info.Name == first.Info().Name })
	for index, info := range all {
		if index == firstIndex || info.Unusable != "" {
			continue
		}
		d, err := gpu.Open(gpu.DeviceConfig{Name: name, Index: index})
		if err != nil {
			return opened, err
		}
		opened = append(opened, d)
	}
	return opened, nil
}

// printShares gives each member's mean over the steps.
func printShares(reports []split.Report) error {
	steps := float64(len(reports))
	millis := func(total time.Duration) float64 { return total.Seconds() * 1000 / steps }
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	rows := []string{"name\tshare\ttime\tmoved"}
	for i, last := range reports[len(reports)-1].Shares {
		var sum split.Share
		for _, r := range reports {
			sum.Fraction += r.Shares[i].Fraction
			sum.Time += r.Shares[i].Time
			sum.Uploaded += r.Shares[i].Uploaded
			sum.Downloaded += r.Shares[i].Downloaded
		}
		row := fmt.Sprintf("%s\t%.1f%%\t%.2f ms\t%.1f MB", last.Name, 100*sum.Fraction/steps, millis(sum.Time), float64(sum.Uploaded+sum.Downloaded)/1e6/steps)
		if last.Err != nil {
			row += "\t" + last.Err.Error()
		}
		rows = append(rows, row)
	}
	var whole time.Duration
	for _, r := range reports {
		whole += r.Time
	}
	_, err := fmt.Fprintf(table, "%s\n\nA step took %.2f ms.\n", strings.Join(rows, "\n"), millis(whole))
	return errors.Join(err, table.Flush())
}
