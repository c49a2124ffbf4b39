from mlclass.course.exercise import Exercise

EXERCISE = Exercise(
    "ex7",
    "K-means clustering and principal component analysis",
    "ex7_unsupervised",
    drivers=("ex7", "ex7_pca"),
    data={
        "ex7data1.mat": "5d721742c31c9250e48e80e90472cb5f09ad280a0d93c766ec2559237033a096",
        "ex7data2.mat": "5acacf8399936b92b011e2af74473add8fbb66eaca500666e6eabdc61db7d991",
        "ex7faces.mat": "git:3965bd1b1b57c4f93d617c8c85b1094d69cc4704",
        "bird_small.png": "c94f84c7103fb604a8b5b6df5a1e5e91145c183f6346585edc97d6d1d12648d5",
    },
    borrowed={"featureNormalize": "ex1", "displayData": "ex3"},
)
