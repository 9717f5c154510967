// Runs a fuzz target on each file of a folder, without libFuzzer.
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator{argv[1]}) {
    std::cout << entry.path().filename().string() << '\n' << std::flush;
    std::ifstream file{entry.path(), std::ios::binary};
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>{file}, {});
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
    ++files;
  }
  return files > 0 ? 0 : 1;
}
