// Devices spreads heat over a plate, with each step divided among all the machine's devices and the CPU's cores.
// It prints who did how much.
package main

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/scoria/scoria/compute/split"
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

var (
	size       = flag.String("size", "2048x2048", "the plate's cells, as `WxH`")
	steps      = flag.Int("frames", 30, "how many steps to take")
	equal      = flag.Bool("equal", false, "give each member the same share, whatever its speed")
	screenshot = flag.String("screenshot", "", "save the plate to this PNG `file`")
	_          = flag.Bool("headless", true, "there is never a window")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	p, err := newPlate(*size)
	if err != nil {
		return err
	}
	if *steps < 1 {
		return fmt.Errorf("-frames is %d, and must be at least 1", *steps)
	}
	devices, err := openAll()
	defer func() {
		for _, d := range devices {
			err = errors.Join(err, d.Close())
		}
	}()
	if err != nil {
		return err
	}
	kernel, err := split.NewKernel(shaders.Compute(diffuse), split.Config{Devices: devices, EqualShares: *equal})
	if err != nil {
		return err
	}
	var reports []split.Report
	for range *steps {
		report, err := kernel.Run(p, p.Width, p.Height)
		if err != nil {
			return err
		}
		reports = append(reports, report)
		p.Before, p.After = p.After, p.Before
	}
	return errors.Join(printShares(reports), save(p, *screenshot))
}

// newPlate starts as a chessboard of hot and cold squares.
func newPlate(size string) (p plate, err error) {
	const maxSide, square = 1 << 14, 16
	_, err = fmt.Sscanf(size, "%dx%d", &p.Width, &p.Height)
	if err != nil || min(p.Width, p.Height) < 1 || max(p.Width, p.Height) > maxSide {
		return p, fmt.Errorf("-size is %q, and must be WxH with sides from 1 to %d", size, maxSide)
	}
	p.Before = make([]float32, p.Width*p.Height)
	p.After = make([]float32, p.Width*p.Height)
	for i := range p.Before {
		p.Before[i] = float32((i%p.Width/square + i/p.Width/square) % 2)
	}
	return p, nil
}

// openAll opens each usable device, or those whose name holds SCORIA_DEVICE.
func openAll() (opened []*gpu.Device, err error) {
	all, err := gpu.Devices()
	if err != nil {
		return nil, err
	}
	name := os.Getenv("SCORIA_DEVICE")
	index := 0
	for _, info := range all {
		if !strings.Contains(strings.ToLower(info.Name), strings.ToLower(name)) {
			continue
		}
		if info.Unusable == "" {
			d, err := gpu.Open(gpu.DeviceConfig{Name: name, Index: index})
			if err != nil {
				return opened, err
			}
			opened = append(opened, d)
		}
		index++
	}
	if len(opened) == 0 {
		return nil, fmt.Errorf("no usable device has a name that holds %q; scoria info lists them", name)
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

func save(p plate, path string) error {
	if path == "" {
		return nil
	}
	picture := image.NewGray(image.Rect(0, 0, p.Width, p.Height))
	for i, heat := range p.Before {
		picture.Pix[i] = uint8(255*heat + 0.5)
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, picture), file.Close())
}
