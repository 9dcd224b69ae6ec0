// A finished review leaves its job's address, which works only in this browser and only for a while.

const address = document.querySelector("[data-address]")?.getAttribute("data-address");
if (address && new URLSearchParams(location.search).has("job")) history.replaceState(null, "", address);
