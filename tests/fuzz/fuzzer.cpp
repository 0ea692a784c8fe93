// The entry points of libFuzzer. A program called fuzz_NAME feeds the reader of that name.
#include "tests/fuzz/readers.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace {

const sandtable::fuzz::Reader* chosen = nullptr;

} // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** argv)
{
    for (const sandtable::fuzz::Reader& reader : sandtable::fuzz::readers())
        if (std::string_view(**argv).ends_with(reader.name))
            chosen = &reader;
    if (chosen == nullptr)
        std::abort();
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size)
{
    chosen->feed({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
