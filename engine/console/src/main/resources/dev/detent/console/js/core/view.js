// The life of the view that is on show.

const cleanUps = [];

export const onLeaving = (cleanUp) => cleanUps.push(cleanUp);

export const leaveView = () => cleanUps.splice(0).forEach((cleanUp) => cleanUp());
