/* Catch2 3's names for what Catch2 2 has too. It stands for each header of version 3. */
#pragma once

namespace Catch
{
using Detail::Approx;

namespace Matchers
{
template <typename... Arguments> StdString::ContainsMatcher ContainsSubstring(Arguments... given)
{
    return Contains(given...);
}
} // namespace Matchers
} // namespace Catch
