package ktx2

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// A descriptor has what matters here of a file's data format descriptor.
type descriptor struct {
	colorModel, transferFunction uint8
	// channels has the channel identifier of each sample.
	channels []uint8
}

// Numbers from the Khronos Data Format Specification.
const (
	modelETC1S   = 163
	modelUASTC   = 166
	transferSRGB = 2

	etc1sRGB  = 0
	etc1sRRR  = 3
	etc1sGGG  = 4
	uastcRGB  = 0
	uastcRRR  = 4
	uastcRRRG = 5
)

func (f *File) readDescriptor() error {
	const modelAt, transferAt, samplesAt, sampleSize, channelAt = 12, 14, 28, 16, 3
	data, err := section(f.data, "the data format descriptor", uint64(f.header.DFDOffset), uint64(f.header.DFDLength))
	if err != nil {
		return err
	}
	if len(data) < samplesAt+sampleSize {
		return errors.New("its data format descriptor has no samples")
	}
	f.descriptor = descriptor{colorModel: data[modelAt], transferFunction: data[transferAt]}
	// Neither of the Basis Universal formats has more than two.
	for at := samplesAt; at+sampleSize <= len(data) && len(f.descriptor.channels) < 2; at += sampleSize {
		f.descriptor.channels = append(f.descriptor.channels, data[at+channelAt]&15)
	}
	return nil
}

// hasChannels reports a Basis Universal texture whose last sample has the given identifier in its colour model.
func (d *descriptor) hasChannels(inETC1S, inUASTC uint8) bool {
	last := d.channels[len(d.channels)-1]
	return d.colorModel == modelETC1S && last == inETC1S || d.colorModel == modelUASTC && last == inUASTC
}

// Basis Universal stores one channel as grey, and two as grey and alpha.
func (d *descriptor) hasRedAlone() bool     { return d.hasChannels(etc1sRRR, uastcRRR) }
func (d *descriptor) hasGreenInAlpha() bool { return d.hasChannels(etc1sGGG, uastcRRRG) }
func (d *descriptor) hasRGBAlone() bool     { return d.hasChannels(etc1sRGB, uastcRGB) }

// metadata returns the text that a key has, or "". The texture can do without, so damaged entries are passed over.
func (f *File) metadata(key string) string {
	entries, _ := section(f.data, "", uint64(f.header.KeyValueOffset), uint64(f.header.KeyValueLength))
	for len(entries) >= 4 {
		entry, err := section(entries, "", 4, uint64(binary.LittleEndian.Uint32(entries)))
		if err != nil {
			break
		}
		if value, found := bytes.CutPrefix(entry, []byte(key+"\x00")); found {
			return string(bytes.TrimRight(value, "\x00"))
		}
		padded := (4 + len(entry) + 3) &^ 3
		entries = entries[min(padded, len(entries)):]
	}
	return ""
}
