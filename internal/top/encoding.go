package top

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
)

// A published profile is lines of text: a header, the totals, one line for each pass, and a checksum.
// The file is overwritten in place, so a reader may see parts of two versions; the checksum detects that.

const (
	header         = "scoria profile 1"
	checksumPrefix = "\nend "
	// Rate and Share are written as fixed-point integers.
	rateScale  = 1e3
	shareScale = 1e6
)

// appendProfile avoids package fmt, since it must not allocate.
func appendProfile(text []byte, p *Profile) []byte {
	text = append(text, header+"\n"...)
	for _, name := range [...]string{p.Program, p.Device} {
		text = strconv.AppendQuote(text, name)
		text = append(text, ' ')
	}
	totals := [...]int{
		p.Process, int(p.Rate * rateScale), int(p.CPU), int(p.GPU), int(p.Share * shareScale),
		p.Draws, p.Dispatches, p.Memory, p.Budget,
	}
	for _, total := range totals {
		text = strconv.AppendInt(text, int64(total), 10)
		text = append(text, ' ')
	}
	for _, pass := range p.Passes {
		text = append(text, '\n')
		text = strconv.AppendQuote(text, pass.Name)
		text = append(text, ' ')
		text = strconv.AppendInt(text, int64(pass.Time), 10)
	}
	checksum := crc32.ChecksumIEEE(text)
	text = append(text, checksumPrefix...)
	text = strconv.AppendUint(text, uint64(checksum), 10)
	return append(text, '\n')
}

func parseProfile(text []byte) (p Profile, ok bool) {
	body, rest, _ := bytes.Cut(text, []byte(checksumPrefix))
	if !bytes.HasPrefix(rest, fmt.Appendln(nil, crc32.ChecksumIEEE(body))) {
		return p, false
	}
	lines := strings.Split(string(body), "\n")
	if len(lines) < 2 || lines[0] != header {
		return p, false
	}
	_, err := fmt.Sscanf(lines[1], "%q %q %d %g %d %d %g %d %d %d %d",
		&p.Program, &p.Device, &p.Process, &p.Rate, &p.CPU, &p.GPU, &p.Share, &p.Draws, &p.Dispatches, &p.Memory, &p.Budget)
	if err != nil {
		return p, false
	}
	p.Rate /= rateScale
	p.Share /= shareScale
	for _, line := range lines[2:] {
		var pass Pass
		if _, err := fmt.Sscanf(line, "%q %d", &pass.Name, &pass.Time); err != nil {
			return p, false
		}
		p.Passes = append(p.Passes, pass)
	}
	return p, true
}
