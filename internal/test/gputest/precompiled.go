package gputest

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/scoria/scoria/internal/atomicfile"
	"github.com/scoria/scoria/shaders"
)

// precompiledFiles is Files for GLSL, with each source's .spv beside it. Those are kept from run to run, since a compiler
// takes a sixth of a second to start. A source that has none is left for the engine to compile, and to report.
func precompiledFiles(namesAndSources ...string) fs.FS {
	all := namesAndSources
	for i := 0; i < len(namesAndSources); i += 2 {
		name := namesAndSources[i]
		if code, err := precompile(name, namesAndSources[i+1]); err == nil {
			all = append(all, name+".spv", string(code))
		}
	}
	return Files(all...)
}

func precompile(name, source string) ([]byte, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256([]byte(compilerIdentity() + source))
	path := filepath.Join(cache, "scoria-tests", fmt.Sprintf("%x-%s", key[:16], name))
	if code, err := os.ReadFile(path + ".spv"); err == nil {
		return code, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	if err := atomicfile.Write(path, []byte(source)); err != nil {
		return nil, err
	}
	if err := shaders.Generate("", path); err != nil {
		return nil, err
	}
	return os.ReadFile(path + ".spv")
}

// compilerIdentity changes when another compiler or version is installed.
func compilerIdentity() (identity string) {
	for _, path := range shaders.Compilers() {
		if info, err := os.Stat(path); err == nil {
			identity += fmt.Sprintln(path, info.Size(), info.ModTime().Unix())
		}
	}
	return identity
}
