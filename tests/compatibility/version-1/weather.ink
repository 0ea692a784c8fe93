=== function weather ===
{~Rain|Sun|Fog} today.
