package main

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/scoria/scoria/engine/profile"
)

func top(args []string) error {
	flags := newFlagSet()
	once := flags.Bool("once", false, "")
	rest, err := parseInterleaved(flags, args)
	if err != nil {
		return err
	}
	if len(rest) > 0 {
		return usageError("top takes only -once")
	}
	for {
		programs, err := profile.Running()
		if err != nil {
			return err
		}
		if *once {
			fmt.Print(table(programs))
			return nil
		}
		const clearTerminal = "\x1b[H\x1b[2J"
		fmt.Print(clearTerminal + table(programs))
		time.Sleep(time.Second)
	}
}

func table(programs []profile.Profile) string {
	if len(programs) == 0 {
		return "No Scoria program is running. A shipped one shows only if it is started with SCORIA_TOP=1.\n"
	}
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) } // a Builder cannot fail
	ms := func(d time.Duration) float64 { return d.Seconds() * 1e3 }
	row("PID\tPROGRAM\tGPU ms\t  GPU\tFRAMES/s\tCPU ms\tDRAWS\tDISPATCHES\tMiB of budget\tDEVICE")
	for _, p := range programs {
		row("%d\t%s\t%6.2f\t%4.0f%%\t%8.1f\t%6.2f\t%5d\t%10d\t%d of %d\t%s",
			p.Process, quoteIfNeeded(p.Program), ms(p.GPU), 100*p.Share, p.Rate, ms(p.CPU),
			p.Draws, p.Dispatches, p.Memory>>20, p.Budget>>20, quoteIfNeeded(p.Device))
		for _, pass := range p.Passes {
			percent := 100 * p.Share * ms(pass.Time) / max(ms(p.GPU), 1e-9)
			row("\t  %s\t%6.2f\t%4.0f%%\t\t\t\t\t\t", quoteIfNeeded(pass.Name), ms(pass.Time), percent)
		}
	}
	_ = w.Flush()
	return text.String()
}
