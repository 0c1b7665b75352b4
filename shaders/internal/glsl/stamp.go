package glsl

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/scoria/scoria/internal/spirv"
)

// A stamp is an OpSourceExtension instruction, which drivers ignore, with the text
// "scoria <hash of the source> <checksum of the other instructions>".
const (
	stampPrefix = "scoria "
	stampWords  = 1 + (len(stampPrefix)+32+1+8+4)/4
	headerWords = 5

	opSource          = 3
	opSourceExtension = 4
)

// Hash identifies the unit's meaning: comments and line endings do not change it.
func (u *Unit) Hash() string {
	sum := sha256.Sum256([]byte(Stage(u.Files[0].Name) + u.Text))
	return fmt.Sprintf("%x", sum[:16])
}

func checksum(code []uint32) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(spirv.Bytes(code)))
}

// find returns the position of the first instruction that match accepts, or -1.
func find(code []uint32, match func(instruction []uint32) bool) int {
	for at := headerWords; at < len(code); {
		n := int(code[at] >> 16)
		if n == 0 || at+n > len(code) {
			break
		}
		if match(code[at : at+n]) {
			return at
		}
		at += n
	}
	return -1
}

func (u *Unit) stamp(code []uint32) []uint32 {
	at := find(code, func(in []uint32) bool { return in[0]&0xffff == opSource })
	if at < 0 {
		return code // and counts as stale
	}
	text := make([]byte, 4*(stampWords-1))
	copy(text, stampPrefix+u.Hash()+" "+checksum(code))
	words, _ := spirv.Words(text)
	return slices.Concat(code[:at], []uint32{uint32(stampWords)<<16 | opSourceExtension}, words, code[at:])
}

// ErrUnstamped reports SPIR-V that another tool made.
var ErrUnstamped = errors.New("it was not made by scoria shader")

// SourceHash returns the Hash of the unit that code was compiled from, after verifying its checksum.
func SourceHash(code []uint32) (string, error) {
	at := find(code, func(in []uint32) bool {
		return len(in) == stampWords && in[0]&0xffff == opSourceExtension && strings.HasPrefix(string(spirv.Bytes(in[1:])), stampPrefix)
	})
	if at < 0 {
		return "", ErrUnstamped
	}
	text := strings.TrimRight(string(spirv.Bytes(code[at+1:at+stampWords])), "\x00")
	hash, sum, _ := strings.Cut(strings.TrimPrefix(text, stampPrefix), " ")
	if sum != checksum(slices.Concat(code[:at], code[at+stampWords:])) {
		return "", errors.New("it is corrupt")
	}
	return hash, nil
}
